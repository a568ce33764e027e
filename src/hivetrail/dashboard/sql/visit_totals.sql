{% import 'chosen.jinja' as chosen with context -%}
with chosen_visits as (
    {{ chosen.visits() }}
)

select
    dt,
    hour(started_at) as hour_of_day,
    count(*) as visits,
    sum(case when is_bounce then 1 else 0 end) as bounces,
    sum(duration_seconds) as seconds_spent,
    {{ hivetrail.outcome_sums() }}
from chosen_visits
group by dt, hour(started_at)
