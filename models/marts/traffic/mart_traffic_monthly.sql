-- Traffic by calendar month.
with visitor_hours as (
    select
        *,
        concat(substr(dt, 1, 7), '-01') as month_start
    from {{ ref('int_visitor_hours') }}
    where {{ rebuilt_days() }}
),

figures as (
    {{ traffic_figures('month_start') }}
)

select * from figures
