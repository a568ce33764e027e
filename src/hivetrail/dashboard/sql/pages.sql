{% import 'chosen.jinja' as chosen with context -%}
with page_views as (
    {{ chosen.rows_of('pageviews', first) }}
),

totals as (
    select
        {{ chosen.named('page') }} as label,
        count(*) as pv,
        count(distinct visitor_id) as uv,
        count(time_on_page) as timed_views,
        coalesce(sum(time_on_page), 0) as seconds_spent
    from page_views
    group by {{ chosen.named('page') }}
),

{{ chosen.top('pv desc, label', ['label', 'uv'], ['pv', 'timed_views', 'seconds_spent']) }}
