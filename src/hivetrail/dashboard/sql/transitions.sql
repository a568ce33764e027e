{% import 'chosen.jinja' as chosen with context -%}
with page_views as (
    {{ chosen.rows_of('pageviews', first) }}
),

totals as (
    select
        page as label,
        next_page,
        count(*) as transitions
    from page_views
    where not is_exit
    group by page, next_page
),

{{ chosen.top('transitions desc, label, next_page', ['label', 'next_page'], ['transitions']) }}
