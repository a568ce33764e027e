select
    dt,
    hour_of_day,
    sum(requests) as requests
from mart_health_hourly
where dt between '{{ first }}' and '{{ last }}'
group by dt, hour_of_day
