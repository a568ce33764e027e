{% import 'chosen.jinja' as chosen with context -%}
with totals as (
    select
        concat_ws(' / ', source, campaign) as label,
        sum(visits) as visits,
        sum(conversions) as conversions,
        sum(revenue) as revenue,
        sum(cost) as cost
    from mart_traffic_quality
    where dt between '{{ first }}' and '{{ last }}'
    group by source, campaign
),

{{ chosen.top('coalesce(cost, 0) desc, visits desc, label', ['label'], ['visits', 'conversions', 'revenue', 'cost']) }}
