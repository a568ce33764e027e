select distinct
    dt,
    metric,
    direction
from mart_anomalies_daily
where dt between '{{ first }}' and '{{ last }}'
order by dt, metric, direction
