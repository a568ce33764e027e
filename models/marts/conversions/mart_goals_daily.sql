-- One row per day and goal that converted.
with totals as (
    select
        dt,
        goal,
        count(*) as conversions,
        count(distinct visitor_id) as visitors,
        sum(revenue) as revenue,
        {{ count_where('conversion_number = 1') }} as converted_visits,
        {{ count_where('revenue > 0') }} as orders
    from {{ ref('visit_goals') }}
    where {{ rebuilt_days() }}
    group by dt, goal
),

days as (
    select
        dt,
        visits
    from {{ ref('mart_traffic_daily') }}
    where {{ rebuilt_days() }}
),

rated as (
    select
        totals.*,
        {{ ratio('totals.converted_visits', 'days.visits') }} as conversion_rate,
        {{ ratio('totals.revenue', 'totals.orders') }} as avg_order_value
    from totals
    inner join days on totals.dt = days.dt
)

select * from rated
