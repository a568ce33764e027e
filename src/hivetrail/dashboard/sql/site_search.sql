{% import 'chosen.jinja' as chosen with context -%}
with page_views as (
    {{ chosen.rows_of('pageviews') }}
),

totals as (
    select
        search_term as label,
        sum(case when is_new_search then 1 else 0 end) as searches,
        count(distinct visit_id) as visits,
        sum(case when is_exit then 1 else 0 end) as exits
    from page_views
    where search_term is not null
    group by search_term
),

{{ chosen.top('searches desc, label', ['label', 'visits'], ['searches', 'exits']) }}
