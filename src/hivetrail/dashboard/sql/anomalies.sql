{% import 'chosen.jinja' as chosen with context -%}
select distinct
    dt,
    metric,
    direction
from mart_anomalies_daily
where {{ chosen.days() }}
order by dt, metric, direction
