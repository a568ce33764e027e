-- One row per day and path, with the bytes sent for it.
with totals as (
    select
        dt,
        host,
        path,
        sum(requests) as requests,
        sum(bytes) as bytes,
        sum(case when crawler is null then 0 else bytes end) as bot_bytes
    from {{ ref('int_path_days') }}
    where {{ rebuilt_days() }}
    group by dt, host, path
)

select * from totals
