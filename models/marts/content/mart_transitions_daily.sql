-- One row per day and pair of pages viewed one after the other, dated by the first of the two.
with moves as (
    select
        dt,
        page as from_page,
        next_page as to_page,
        count(*) as transitions
    from {{ ref('pageviews') }}
    where {{ rebuilt_days() }} and not is_exit
    group by dt, page, next_page
)

select * from moves
