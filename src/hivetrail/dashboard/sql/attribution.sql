{% import 'chosen.jinja' as chosen with context -%}
with totals as (
    select
        concat_ws(' / ', source, campaign) as label,
        sum(case when model = 'last' then conversions else 0 end) as last_touch,
        sum(case when model = 'first' then conversions else 0 end) as first_touch,
        sum(case when model = 'linear' then conversions else 0 end) as linear,
        sum(case when model = 'linear' then revenue else 0 end) as revenue,
        sum(case when model = 'linear' then orders else 0 end) as orders
    from mart_attribution_daily
    where {{ chosen.days() }}
    group by concat_ws(' / ', source, campaign)
),

{{ chosen.top('linear desc, label', ['label'], ['last_touch', 'first_touch', 'linear', 'revenue', 'orders']) }}
