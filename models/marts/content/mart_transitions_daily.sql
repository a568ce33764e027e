-- One row per day and pair of pages viewed one after the other, dated by the first of the two.
with moves as (
    select
        dt,
        host as from_host,
        page as from_page,
        next_host as to_host,
        next_page as to_page,
        count(*) as transitions
    from {{ ref('pageviews') }}
    where {{ rebuilt_days() }} and not is_exit
    group by dt, host, page, next_host, next_page
)

select * from moves
