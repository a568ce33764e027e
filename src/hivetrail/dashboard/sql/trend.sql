{% import 'chosen.jinja' as chosen with context -%}
with page_views as (
    {{ chosen.rows_of('pageviews') }}
),

placed as (
    select
        visitor_id,
        {%- if grain == 'hour' %}
        concat(dt, ' ', lpad(cast(hour(viewed_at) as string), 2, '0'), ':00') as bucket_name
        {%- elif grain == 'week' %}
        {{ hivetrail.week_start('dt') }} as bucket_name
        {%- else %}
        substr(dt, 1, {{ 7 if grain == 'month' else 10 }}) as bucket_name
        {%- endif %}
    from page_views
)

select
    bucket_name,
    count(*) as pv,
    count(distinct visitor_id) as uv
from placed
group by bucket_name
