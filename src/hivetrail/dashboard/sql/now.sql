{% import 'chosen.jinja' as chosen with context -%}
-- The visitors of the last minutes: in all, by page and by source.
with page_views as (
    {{ chosen.rows_of('pageviews') }}
),

recent as (
    select
        page_views.visitor_id,
        {{ chosen.named('page_views.page', 'page_views.host') }} as page,
        visits.source
    from page_views
    inner join visits on page_views.visit_id = visits.visit_id
    where
        {{ chosen.days_and_one_before('visits.dt') }}
        and page_views.epoch_second between {{ since }} and {{ till }}
),

totals as (
    select
        list_name,
        case list_name when 'now_pages' then page when 'now_sources' then source else 'all' end as label,
        count(distinct visitor_id) as uv,
        count(*) as pv
    from
        recent
            lateral view explode(array('now', 'now_pages', 'now_sources')) lists as list_name
    group by list_name, case list_name when 'now_pages' then page when 'now_sources' then source else 'all' end
),

{{ chosen.top('uv desc, pv desc, label', ['label', 'uv'], ['pv'], 'list_name') }}
