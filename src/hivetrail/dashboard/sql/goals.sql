{% import 'chosen.jinja' as chosen with context -%}
with reached as (
    {{ chosen.of_visits('visit_goals') }}
),

totals as (
    select
        goal as label,
        count(*) as conversions,
        count(distinct visitor_id) as uv,
        sum(case when conversion_number = 1 then 1 else 0 end) as converted_visits,
        sum(revenue) as revenue,
        sum(case when revenue > 0 then 1 else 0 end) as orders
    from reached
    group by goal
),

{{ chosen.top('conversions desc, label', ['label', 'uv'], chosen.outcomes) }}
