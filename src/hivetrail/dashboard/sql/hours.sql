{% import 'chosen.jinja' as chosen with context -%}
with page_views as (
    {{ chosen.rows_of('pageviews') }}
)

select
    dt,
    hour(viewed_at) as hour_of_day,
    count(*) as pv
from page_views
group by dt, hour(viewed_at)
