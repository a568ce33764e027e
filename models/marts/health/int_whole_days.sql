-- A day is whole if the log reaches both its midnights: it has the hour beside each, or the day beyond.
with logged as (
    select * from {{ ref('mart_health_hourly') }} where {{ rebuilt_days(before=1, after=1) }}
),

hours as (
    select
        near_day as dt,
        datediff(near_day, logged.dt) as days_on,
        hour_of_day
    from
        logged
            lateral view explode({{ shifted_days('dt', [-1, 0, 1]) }}) neighbours as near_day
)

select
    dt,
    sum(case when days_on = 0 then 1 else 0 end) as hours_with_lines
from hours
group by dt
having
    max(case when days_on = 0 then 1 else 0 end) = 1
    and max(case when days_on = 1 or (days_on = 0 and hour_of_day = 0) then 1 else 0 end) = 1
    and max(case when days_on = -1 or (days_on = 0 and hour_of_day = 23) then 1 else 0 end) = 1
