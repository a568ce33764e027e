-- Traffic by week, from Monday.
with visitor_hours as (
    select
        *,
        {{ week_start('dt') }} as week_start
    from {{ ref('int_visitor_hours') }}
    where {{ rebuilt_days() }}
),

figures as (
    {{ traffic_figures('week_start') }}
)

select * from figures
