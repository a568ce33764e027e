-- Traffic by hour of the site's clock.
with visitor_hours as (
    select * from {{ ref('int_visitor_hours') }} where {{ rebuilt_days() }}
),

figures as (
    {{ traffic_figures('dt, hour_of_day') }}
)

select * from figures
