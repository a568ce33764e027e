-- One row per day and file that people downloaded.
with requests as (
    select * from {{ ref('int_requests') }} where {{ rebuilt_days() }}
),

bots as (
    select * from {{ ref('bot_days') }} where {{ rebuilt_days() }}
),

by_visitor as (
    select
        requests.dt,
        requests.host,
        coalesce(requests.scrubbed_path, requests.path) as path,
        {{ count_where('coalesce(requests.status, 200) = 200') }} as whole_responses,
        max(requests.bytes) as largest_response,
        sum(requests.bytes) as bytes
    from requests
    left join bots on requests.dt = bots.dt and requests.visitor_id = bots.visitor_id
    where
        requests.kind = 'download'
        and coalesce(requests.method, 'GET') != 'HEAD'
        and coalesce(requests.status, 200) in (200, 206)
        and requests.is_counted
        {%- if not var('count_bots') %}
        and bots.visitor_id is null
        {%- endif %}
    group by
        requests.dt, requests.host, coalesce(requests.scrubbed_path, requests.path),
        requests.visitor_id
),

sized as (
    select
        by_visitor.*,
        max(largest_response) over (partition by dt, host, path) as file_bytes
    from by_visitor
),

-- Viewers and download managers fetch one file in many pieces, which make one download. Players also
-- ask for a few bytes only to learn the size, which makes none.
totals as (
    select
        dt,
        host,
        path,
        sum(case when whole_responses = 0 then 1 else whole_responses end) as downloads,
        sum(bytes) as bytes
    from sized
    where whole_responses > 0 or (largest_response not between 1 and 2 and bytes * 100 >= file_bytes)
    group by dt, host, path
)

select * from totals
