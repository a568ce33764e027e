{% import 'chosen.jinja' as chosen with context -%}
-- One visitor's page views, with the source of each visit.
with page_views as (
    {{ chosen.rows_of('pageviews') }}
)

select
    cast(page_views.viewed_at as string) as label,
    page_views.step,
    {{ chosen.named('page_views.page', 'page_views.host') }} as page,
    case when page_views.is_entry then visits.source end as source,
    page_views.time_on_page
from page_views
inner join visits on page_views.visit_id = visits.visit_id
where
    visits.dt between cast(date_sub('{{ first }}', 1) as string) and '{{ last }}'
    and instr(lower(page_views.page), lower({{ search }})) > 0
order by label, step
limit {{ limit }}
