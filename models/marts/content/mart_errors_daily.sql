-- One row per day, path and error status, with the page that most often led there.
with by_referrer as (
    select
        dt,
        host,
        path,
        error_status as status,
        error_referrer as referrer,
        sum(requests) as requests,
        sum(case when crawler is null then requests else 0 end) as people_requests
    from {{ ref('int_path_days') }}
    where {{ rebuilt_days() }} and error_status is not null
    group by dt, host, path, error_status, error_referrer
),

-- Bots invent referrers, so people's come first.
ranked as (
    select
        by_referrer.*,
        row_number() over (
            partition by dt, host, path, status
            order by case when referrer is null then 1 else 0 end, people_requests desc, requests desc, referrer
        ) as referrer_rank
    from by_referrer
),

totals as (
    select
        dt,
        host,
        path,
        status,
        sum(requests) as requests,
        sum(people_requests) as people_requests,
        max(case when referrer_rank = 1 then referrer end) as top_referrer
    from ranked
    group by dt, host, path, status
)

select * from totals
