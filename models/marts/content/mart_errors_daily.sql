-- One row per day, path and error status, with the page that most often led there.
with requests as (
    select * from {{ ref('int_requests') }} where {{ rebuilt_days() }}
),

bots as (
    select * from {{ ref('bot_days') }} where {{ rebuilt_days() }}
),

by_referrer as (
    select
        requests.dt,
        requests.host,
        coalesce(requests.scrubbed_path, requests.path) as path,
        requests.status,
        coalesce(requests.scrubbed_referrer, requests.referrer) as referrer,
        count(*) as requests,
        {{ count_where('bots.visitor_id is null') }} as people_requests
    from requests
    left join bots on requests.dt = bots.dt and requests.visitor_id = bots.visitor_id
    where requests.status >= 400 and requests.kind not in ('no_request', 'excluded') and requests.is_counted
    group by
        requests.dt, requests.host, coalesce(requests.scrubbed_path, requests.path),
        requests.status, coalesce(requests.scrubbed_referrer, requests.referrer)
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
