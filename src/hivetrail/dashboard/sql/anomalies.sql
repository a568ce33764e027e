{% import 'chosen.jinja' as chosen with context -%}
-- With no row for the total, only one channel's figure was unusual.
select
    dt,
    metric,
    direction,
    case
        when max(case when dimension = 'total' then 1 else 0 end) = 0
            then min(case when dimension = 'channel' then dimension_value end)
    end as channel
from mart_anomalies_daily
where {{ chosen.days() }}
group by dt, metric, direction
order by dt, metric, direction
