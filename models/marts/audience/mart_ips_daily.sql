-- One row per day and client address, bots included.
with parts as (
    select
        dt,
        ip,
        requests,
        0 as pv,
        bytes
    from {{ ref('int_request_counts') }}
    where {{ rebuilt_days() }} and is_counted
    union all
    select
        dt,
        ip,
        0 as requests,
        1 as pv,
        0 as bytes
    from {{ ref('pageviews') }}
    where {{ rebuilt_days() }}
),

totals as (
    select
        dt,
        ip,
        sum(requests) as requests,
        sum(pv) as pv,
        sum(bytes) as bytes
    from parts
    group by dt, ip
)

select * from totals
