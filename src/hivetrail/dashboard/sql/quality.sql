{% import 'chosen.jinja' as chosen with context -%}
-- Visits and cost, beside the conversions that the attribution model credits.
with parts as (
    select
        channel,
        source,
        campaign,
        visits,
        cost,
        0 as conversions,
        0 as revenue,
        0 as orders
    from mart_traffic_quality
    where {{ chosen.days() }}
    union all
    select
        channel,
        source,
        campaign,
        0 as visits,
        cast(null as decimal(18, 4)) as cost,
        conversions,
        revenue,
        orders
    from mart_attribution_daily
    where {{ chosen.days() }} and model = {{ model | literal }}
),

-- A source's free visits get a row of their own, or they would count toward the return on its ads.
named as (
    select
        parts.*,
        concat_ws(' / ', source, lower(campaign), case when {{ hivetrail.is_free_traffic() }} then '(unpaid)' end)
            as label
    from parts
),

totals as (
    select
        label,
        sum(visits) as visits,
        sum(conversions) as conversions,
        sum(conversions) as converted_visits,
        sum(revenue) as revenue,
        sum(orders) as orders,
        sum(cost) as cost
    from named
    group by label
),

{{ chosen.top('coalesce(cost, 0) desc, visits desc, label', ['label'], ['visits', 'cost'] + chosen.outcomes) }}
