{% import 'chosen.jinja' as chosen with context -%}
with page_views as (
    {{ chosen.rows_of('pageviews') }}
)

select
    count(*) as pv,
    count(distinct visitor_id) as uv,
    count(case when substr(ip, 1, 1) = '#' then 1 end) as expired_views,
    {%- if has_expiry %}
    -- An expired day has a hash in place of the address.
    count(distinct case when substr(ip, 1, 1) = '#' then ip else concat('#', substr(md5(ip), 1, 16)) end) as ips
    {%- else %}
    count(distinct ip) as ips
    {%- endif %}
from page_views
