-- One row per day and event.
with totals as (
    select
        dt,
        event,
        count(*) as events,
        count(distinct visitor_id) as visitors,
        coalesce(sum(value), 0) as value
    from {{ ref('events') }}
    where {{ rebuilt_days() }}
    group by dt, event
)

select * from totals
