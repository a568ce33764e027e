{% import 'chosen.jinja' as chosen with context -%}
-- A source's free visits get a row of their own, or they would count toward the return on its ads.
with named as (
    select
        mart_traffic_quality.*,
        case when channel in ('search', 'social', 'ai') and cost is null then channel end as free_channel
    from mart_traffic_quality
    where dt between '{{ first }}' and '{{ last }}'
),

totals as (
    select
        concat_ws(' / ', source, campaign, free_channel) as label,
        sum(visits) as visits,
        sum(conversions) as conversions,
        sum(revenue) as revenue,
        sum(cost) as cost
    from named
    group by source, campaign, free_channel
),

{{ chosen.top('coalesce(cost, 0) desc, visits desc, label', ['label'], ['visits', 'conversions', 'revenue', 'cost']) }}
