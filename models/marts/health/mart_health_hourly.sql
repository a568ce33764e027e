-- How the server did in each hour, for people and bots alike.
with totals as (
    select
        dt,
        cast(hour(requested_at) as int) as hour_of_day,
        host,
        count(*) as requests,
        {{ count_where('status >= 500 and ' ~ is_error()) }} as server_errors,
        percentile(response_ms, 0.5) as median_response_ms,
        round(percentile(response_ms, 0.95), 2) as p95_response_ms
    from {{ ref('int_requests') }}
    where {{ rebuilt_days() }} and is_counted and kind != 'no_request'
    group by dt, cast(hour(requested_at) as int), host
)

select * from totals
