{% import 'chosen.jinja' as chosen with context -%}
-- Moves between the first four views of a visit. Pages outside each step's top six become empty text.
with page_views as (
    {{ chosen.rows_of('pageviews', first) }}
),

moves as (
    select
        step,
        page,
        next_page,
        count(*) as visits
    from page_views
    where step <= 3
    group by step, page, next_page
),

arrivals as (
    select
        step,
        page,
        visits
    from moves
    where step = 1
    union all
    select
        step + 1 as step,
        next_page as page,
        visits
    from moves
    where next_page is not null
),

places as (
    select
        step,
        page,
        row_number() over (partition by step order by sum(visits) desc, page) as place
    from arrivals
    group by step, page
),

busiest as (
    select * from places where place <= 6
),

named as (
    select
        moves.step,
        moves.visits,
        coalesce(earlier.page, '') as from_page,
        case when moves.next_page is not null then coalesce(later.page, '') end as to_page
    from moves
    left join busiest as earlier on moves.step = earlier.step and moves.page = earlier.page
    left join busiest as later on moves.step + 1 = later.step and moves.next_page = later.page
)

select
    step,
    from_page,
    to_page,
    sum(visits) as visits
from named
group by step, from_page, to_page
order by step, visits desc, from_page, to_page
