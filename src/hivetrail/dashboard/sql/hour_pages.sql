{% import 'chosen.jinja' as chosen with context -%}
-- The paths of one hour, such as 2025-03-01 14:00, the worst first.
with totals as (
    select
        {{ chosen.named(hivetrail.shown_path()) }} as label,
        {{ hivetrail.count_where('status >= 500 and ' ~ hivetrail.is_error()) }} as server_errors,
        count(*) as requests,
        max(response_ms) as slowest_ms
    from int_requests
    where
        dt = {{ of[:10] | literal }} and hour(requested_at) = {{ of[11:13] | int }}
        and is_counted and kind != 'no_request'
    group by {{ chosen.named(hivetrail.shown_path()) }}
),

{{ chosen.top(
    'server_errors desc, coalesce(slowest_ms, 0) desc, requests desc, label', ['label', 'slowest_ms'], ['server_errors', 'requests']
) }}
