{% import 'chosen.jinja' as chosen with context -%}
-- Moves between the first four views of a visit. Pages outside each step's top six become empty text.
-- Visits are taken whole, so a page ranks the same as an end of one step and a start of the next.
with page_views as (
    {{ chosen.views_of_visits() }}
),

first_views as (
    select
        step,
        {{ chosen.named('page') }} as page,
        {{ chosen.named('next_page', 'next_host') }} as next_page
    from page_views
    where step <= 4
),

ranked as (
    select
        step,
        page,
        row_number() over (partition by step order by count(*) desc, page) as place
    from first_views
    group by step, page
),

top_pages as (
    select * from ranked where place <= 6
),

named as (
    select
        moves.step,
        coalesce(starts.page, '') as from_page,
        case when moves.next_page is not null then coalesce(ends.page, '') end as to_page
    from first_views as moves
    left join top_pages as starts on moves.step = starts.step and moves.page = starts.page
    left join top_pages as ends on moves.step + 1 = ends.step and moves.next_page = ends.page
    where moves.step <= 3
)

select
    step,
    from_page,
    to_page,
    count(*) as visits
from named
group by step, from_page, to_page
order by step, visits desc, from_page, to_page
