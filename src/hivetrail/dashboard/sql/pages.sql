{% import 'chosen.jinja' as chosen with context -%}
{%- set name = chosen.named('page') if column == 'page' else column %}
with page_views as (
    {{ chosen.rows_of('pageviews') }}
),

totals as (
    select
        {{ name }} as label,
        count(*) as pv,
        {{ 'count(distinct visitor_id)' if counts_visitors else 0 }} as uv,
        sum(case when is_exit then 1 else 0 end) as exits,
        count(time_on_page) as timed_views,
        coalesce(sum(time_on_page), 0) as seconds_spent
    from page_views
    where {{ column }} is not null
    group by {{ name }}
),

{{ chosen.top('pv desc, label', ['label', 'uv'], ['pv', 'exits', 'timed_views', 'seconds_spent']) }}
