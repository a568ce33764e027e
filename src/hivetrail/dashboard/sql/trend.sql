{% import 'chosen.jinja' as chosen with context -%}
-- Each view is moved on by `days_on` first, so that an earlier period falls into the chosen one's weeks.
{%- set day = 'cast(date_add(dt, %d) as string)' % days_on if days_on else 'dt' %}
with page_views as (
    {{ chosen.rows_of('pageviews') }}
),

placed as (
    select
        visitor_id,
        {%- if grain == 'hour' %}
        concat({{ day }}, ' ', lpad(cast(hour(viewed_at) as string), 2, '0'), ':00') as bucket_name
        {%- elif grain == 'week' %}
        {{ hivetrail.week_start(day) }} as bucket_name
        {%- else %}
        substr({{ day }}, 1, {{ 7 if grain == 'month' else 10 }}) as bucket_name
        {%- endif %}
    from page_views
)

select
    bucket_name,
    count(*) as pv,
    {{ 'count(distinct visitor_id)' if counts_visitors else 0 }} as uv
from placed
group by bucket_name
