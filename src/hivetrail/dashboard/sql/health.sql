{% import 'chosen.jinja' as chosen with context -%}
-- Every hour, the worst first.
with totals as (
    select
        concat(dt, ' ', lpad(cast(hour_of_day as string), 2, '0'), ':00') as label,
        sum(server_errors) as server_errors,
        sum(requests) as requests,
        max(p95_response_ms) as p95_response_ms
    from mart_health_hourly
    where {{ chosen.days() }}
    group by dt, hour_of_day
),

{{ chosen.top(
    'server_errors desc, coalesce(p95_response_ms, 0) desc, label', ['label', 'p95_response_ms'], ['server_errors', 'requests']
) }}
