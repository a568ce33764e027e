{% import 'chosen.jinja' as chosen with context -%}
-- Moves between the first four views of a visit. Pages outside each step's top six become empty text.
-- Visits are taken whole, so a page ranks the same as an end of one step and a start of the next.
with page_views as (
    {{ chosen.rows_of('pageviews', days_after=1) }}
),

moves as (
    select
        step,
        {{ chosen.named('page') }} as page,
        {{ chosen.named('next_page', 'next_host') }} as next_page,
        count(*) as visits
    from page_views
    where step <= 3 and visit_dt between '{{ first }}' and '{{ last }}'
    group by step, {{ chosen.named('page') }}, {{ chosen.named('next_page', 'next_host') }}
),

weighed as (
    select
        moves.*,
        sum(visits) over (partition by step, page) as from_visits,
        sum(case when next_page is null then 0 else visits end) over (partition by step, next_page) as to_visits
    from moves
),

ranked as (
    select
        weighed.*,
        dense_rank() over (partition by step order by from_visits desc, page) as from_place,
        dense_rank() over (partition by step order by to_visits desc, next_page) as to_place
    from weighed
),

named as (
    select
        step,
        visits,
        case when from_place <= 6 then page else '' end as from_page,
        case when to_place <= 6 or next_page is null then next_page else '' end as to_page
    from ranked
)

select
    step,
    from_page,
    to_page,
    sum(visits) as visits
from named
group by step, from_page, to_page
order by step, visits desc, from_page, to_page
