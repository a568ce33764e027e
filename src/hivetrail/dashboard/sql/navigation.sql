{% import 'chosen.jinja' as chosen with context -%}
with navigation as (
    {{ chosen.of_visits('visit_navigation') }}
),

totals as (
    select
        {{ chosen.named('page') }} as label,
        sum(pv) as pv,
        sum(left_before_content) as left_before_content,
        sum(returned_from_content) as returned_from_content
    from navigation
    group by {{ chosen.named('page') }}
),

{{ chosen.top('pv desc, label', ['label'], ['pv', 'left_before_content', 'returned_from_content']) }}
