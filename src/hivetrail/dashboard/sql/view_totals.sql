{% import 'chosen.jinja' as chosen with context -%}
with page_views as (
    {{ chosen.rows_of('pageviews', previous_first) }}
)

select
    dt >= '{{ first }}' as is_current,
    count(*) as pv,
    count(distinct visitor_id) as uv,
    count(distinct ip) as ips
from page_views
group by dt >= '{{ first }}'
