{% import 'chosen.jinja' as chosen with context -%}
with page_views as (
    {{ chosen.rows_of('pageviews') }}
),

totals as (
    select
        {{ chosen.named('page') }} as label,
        {{ chosen.named('next_page', 'next_host') }} as next_page,
        count(*) as transitions
    from page_views
    where not is_exit
    group by {{ chosen.named('page') }}, {{ chosen.named('next_page', 'next_host') }}
),

{{ chosen.top('transitions desc, label, next_page', ['label', 'next_page'], ['transitions']) }}
