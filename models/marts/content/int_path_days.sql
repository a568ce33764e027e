-- Requests added up by day and path, so that the marts about paths need only one more reading of the ODS.
with requests as (
    select * from {{ ref('int_requests') }} where {{ rebuilt_days() }} and is_counted and kind != 'no_request'
),

bots as (
    select * from {{ ref('bot_days') }} where {{ rebuilt_days() }}
),

named as (
    select
        requests.dt,
        requests.host,
        case
            when requests.kind = 'beacon' then {{ literal(var('beacon_path')) }}
            else {{ shown_path() }}
        end as path,
        case when bots.visitor_id is not null then coalesce(requests.crawler, bots.crawler) end as crawler,
        case when bots.visitor_id is not null and requests.kind = 'page' then requests.page end as crawled_page,
        case when {{ is_error() }} then requests.status end as error_status,
        case
            when {{ is_error() }} then coalesce(renamed_referrer, scrubbed_referrer, referrer)
        end as error_referrer,
        requests.bytes
    from requests
    left join bots on requests.dt = bots.dt and requests.visitor_id = bots.visitor_id
)

select
    dt,
    host,
    path,
    crawler,
    crawled_page,
    error_status,
    error_referrer,
    count(*) as requests,
    sum(bytes) as bytes
from named
group by dt, host, path, crawler, crawled_page, error_status, error_referrer
