-- Traffic by day.
with visitor_hours as (
    select * from {{ ref('int_visitor_hours') }} where {{ rebuilt_days() }}
),

figures as (
    select
        dt,
        {{ traffic_figures() }}
    from visitor_hours
    group by dt
)

select * from figures
