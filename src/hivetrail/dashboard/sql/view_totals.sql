{% import 'chosen.jinja' as chosen with context -%}
with page_views as (
    {{ chosen.rows_of('pageviews') }}
)

select
    count(*) as pv,
    count(distinct visitor_id) as uv,
    count(case when substr(ip, 1, 1) = '#' then 1 end) as expired_views,
    {%- if salt %}
    count(distinct {{ hivetrail.salted_hash('ip', salt | literal) }}) as ips
    {%- else %}
    count(distinct ip) as ips
    {%- endif %}
from page_views
