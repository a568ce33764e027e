-- One row per day, bot and page that it was given.
with totals as (
    select
        dt,
        crawler,
        host,
        crawled_page as page,
        sum(requests) as requests
    from {{ ref('int_path_days') }}
    where {{ rebuilt_days() }} and crawled_page is not null
    group by dt, crawler, host, crawled_page
)

select * from totals
