{% import 'chosen.jinja' as chosen with context -%}
with reached as (
    {{ chosen.rows_of('visit_goals') }}
),

totals as (
    select
        goal as label,
        count(*) as conversions,
        count(distinct visitor_id) as uv,
        sum(revenue) as revenue
    from reached
    group by goal
),

{{ chosen.top('conversions desc, label', ['label', 'uv'], ['conversions', 'revenue']) }}
