-- One row per day and goal that converted.
with totals as (
    select
        dt,
        goal,
        count(*) as conversions,
        count(distinct visitor_id) as visitors,
        sum(revenue) as revenue
    from {{ ref('visit_goals') }}
    where {{ rebuilt_days() }}
    group by dt, goal
)

select * from totals
