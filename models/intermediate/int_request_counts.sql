-- Requests added up by day, visitor and kind, so that later models need not read the ODS again.
with requests as (
    select * from {{ ref('int_requests') }} where {{ rebuilt_days() }}
),

labelled as (
    select
        dt,
        visitor_id,
        ip,
        crawler,
        crawler_category,
        case when is_redelivered then 'duplicate' else kind end as kind,
        path,
        status,
        bytes
    from requests
),

counts as (
    select
        dt,
        visitor_id,
        ip,
        crawler,
        crawler_category,
        kind,
        count(*) as requests,
        sum(bytes) as bytes,
        {{ count_where('status between 400 and 499') }} as client_errors,
        {{ count_where("path = '/robots.txt'") }} as robots_requests
    from labelled
    group by dt, visitor_id, ip, crawler, crawler_category, kind
)

select * from counts
