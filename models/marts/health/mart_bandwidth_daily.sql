-- One row per day and path, with the bytes sent for it.
with requests as (
    select * from {{ ref('int_requests') }}
    where {{ rebuilt_days() }} and is_counted and kind != 'no_request'
),

bots as (
    select * from {{ ref('bot_days') }} where {{ rebuilt_days() }}
),

totals as (
    select
        requests.dt,
        requests.host,
        coalesce(requests.scrubbed_path, requests.path) as path,
        count(*) as requests,
        sum(requests.bytes) as bytes,
        sum(case when bots.visitor_id is null then 0 else requests.bytes end) as bot_bytes
    from requests
    left join bots on requests.dt = bots.dt and requests.visitor_id = bots.visitor_id
    group by requests.dt, requests.host, coalesce(requests.scrubbed_path, requests.path)
)

select * from totals
