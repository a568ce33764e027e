-- One row per day, bot and page that it was given.
with requests as (
    select * from {{ ref('int_requests') }} where {{ rebuilt_days() }} and kind = 'page' and is_counted
),

bots as (
    select * from {{ ref('bot_days') }} where {{ rebuilt_days() }}
),

totals as (
    select
        requests.dt,
        coalesce(requests.crawler, bots.crawler) as crawler,
        requests.host,
        requests.page,
        count(*) as requests
    from requests
    inner join bots on requests.dt = bots.dt and requests.visitor_id = bots.visitor_id
    group by requests.dt, coalesce(requests.crawler, bots.crawler), requests.host, requests.page
)

select * from totals
