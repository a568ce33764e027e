-- Conversions and revenue credited to the touches before them, by three models that add up the same.
{%- set days = var('attribution_days') | int %}
with conversions as (
    select * from {{ ref('visit_goals') }} where {{ rebuilt_days() }}
),

-- Two more days are read: a clock change can shorten one, and a touch's visit may have begun the day before.
landings as (
    select
        int_landings.*,
        concat_ws('|', channel, source, coalesce(utm_campaign, '')) as origin
    from {{ ref('int_landings') }} as int_landings
    where {{ rebuilt_days(before=days_back(), after=2) }} and channel != 'direct'
),

-- Going back to a tagged page, or loading it again, is no new touch.
touches as (
    select * from (
        select
            landings.*,
            lag(origin) over (partition by visit_id order by step) as earlier_origin
        from landings
    ) as compared
    where earlier_origin is null or earlier_origin != origin
),

pairs as (
    select
        conversions.dt,
        conversions.visit_id,
        conversions.goal,
        conversions.conversion_number,
        cast(conversions.revenue * 10000 as bigint) * 10000 as revenue_parts,
        touches.epoch_second,
        touches.step,
        touches.channel,
        touches.source,
        touches.utm_campaign,
        {{ is_true('conversions.epoch_second - touches.epoch_second between 0 and ' ~ days * 86400) }} as is_in_time
    from conversions
    left join touches on conversions.visitor_id = touches.visitor_id
),

-- A conversion with no touch in time keeps one row, which goes to direct.
ranked as (
    select
        pairs.*,
        row_number() over (
            partition by visit_id, goal, conversion_number
            order by case when is_in_time then 0 else 1 end, epoch_second, step
        ) as place,
        greatest({{ count_where('is_in_time') }} over (partition by visit_id, goal, conversion_number), 1)
            as touch_count
    from pairs
),

-- Credit is shared out in whole parts, so that none is lost to rounding.
credits as (
    select
        dt,
        model,
        goal,
        case when is_in_time then channel else 'direct' end as channel,
        case when is_in_time then source else '(direct)' end as source,
        case when is_in_time then utm_campaign end as campaign,
        revenue_parts > 0 as has_value,
        case when model = 'linear' then {{ fair_share(1000000000) }} else 1000000000 end as conversion_parts,  -- noqa
        case when model = 'linear' then {{ fair_share('revenue_parts') }} else revenue_parts end as revenue_parts
    from
        (select * from ranked where place <= touch_count) as credited
            lateral view explode(array(
                'linear',
                case when place = 1 then 'first' else '' end,
                case when place = touch_count then 'last' else '' end
            )) models as model
    where model != ''
),

totals as (
    select
        dt,
        model,
        goal,
        channel,
        source,
        campaign,
        cast(sum(conversion_parts) as decimal(24, 0)) * 0.000000001 as conversions,
        cast(sum(case when has_value then conversion_parts else 0 end) as decimal(24, 0)) * 0.000000001 as orders,
        cast(sum(cast(revenue_parts as decimal(24, 0))) as decimal(24, 0)) * 0.00000001 as revenue
    from credits
    group by dt, model, goal, channel, source, campaign
)

select * from totals
