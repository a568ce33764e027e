-- Traffic by day.
with visitor_hours as (
    select * from {{ ref('int_visitor_hours') }} where {{ rebuilt_days() }}
),

figures as (
    {{ traffic_figures('dt') }}
)

select * from figures
