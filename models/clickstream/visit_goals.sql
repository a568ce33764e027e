-- One row per visit and goal that it converted on.
with conversions as (
    select
        dt,
        visit_id,
        visitor_id,
        goal,
        min(epoch_second) as epoch_second,
        max(goal_value) as revenue
    from {{ ref('int_visit_matches') }}
    where {{ rebuilt_days() }} and goal is not null
    group by dt, visit_id, visitor_id, goal
)

select * from conversions
