-- One row per visitor and day on which it was a bot, with the first rule that caught it.
with requests as (
    select
        dt,
        visitor_id,
        -- A connection that sent no request sent no agent either, which says nothing of a person
        -- who shares its visitor id.
        min(case when kind != 'no_request' and crawler != '(no agent)' then crawler end) as named_crawler,
        min(case when kind != 'no_request' then crawler end) as requesting_crawler,
        min(crawler) as any_crawler,
        {{ count_where('crawler is null') }} as browser_rows,
        sum(requests) as requests,
        sum(client_errors) as client_errors,
        sum(robots_requests) as robots_requests
    from {{ ref('int_request_counts') }}
    where {{ rebuilt_days() }} and kind != 'duplicate'
    group by dt, visitor_id
),

pace as (
    select
        dt,
        visitor_id,
        count(*) as pages,
        max(epoch_second) - min(epoch_second) as seconds_spent
    from {{ ref('int_activity') }}
    where {{ rebuilt_days() }} and kind = 'page' and not is_background and has_time
    group by dt, visitor_id
),

judged as (
    select
        requests.dt,
        requests.visitor_id,
        coalesce(requests.named_crawler, requests.requesting_crawler, requests.any_crawler) as declared_crawler,
        case
            when requests.requesting_crawler is not null or requests.browser_rows = 0 then 'agent'
            when requests.robots_requests > 0 and {{ bot_threshold('robots_txt') }} > 0 then 'robots_txt'
            when pace.pages > {{ bot_threshold('pages_per_day') }} then 'rate'
            when
                pace.pages >= {{ bot_threshold('fast_pages') }}
                and pace.pages * 60 >= pace.seconds_spent * {{ bot_threshold('pages_per_minute') }}
                then 'rate'
            when
                requests.requests >= {{ bot_threshold('probe_requests') }}
                and requests.client_errors >= requests.requests * {{ bot_threshold('probe_error_share') }}
                then 'probe'
        end as bot_rule
    from requests
    left join pace on requests.dt = pace.dt and requests.visitor_id = pace.visitor_id
),

bots as (
    select
        dt,
        visitor_id,
        case bot_rule
            when 'agent' then declared_crawler
            when 'robots_txt' then '(read robots.txt)'
            when 'rate' then '(too many pages)'
            else '(probing)'
        end as crawler,
        bot_rule
    from judged
    where bot_rule is not null
)

select * from bots
