-- One row per request that only repeats a path at a steady beat.
with pages as (
    select
        int_activity.*,
        {{ is_true('referrer_url = ' ~ local_url()) }} as is_own_referrer
    from {{ ref('int_activity') }} as int_activity
    where {{ rebuilt_days() }} and kind = 'page' and has_time and {{ 'true' if var('builtin_rules') else '1 = 0' }}
),

-- Only these are sorted.
often as (
    select
        dt,
        visitor_id,
        path
    from pages
    group by dt, visitor_id, path
    having count(*) > 10 or {{ count_where('is_own_referrer') }} >= 3
),

timed as (
    select
        pages.dt,
        pages.visitor_id,
        pages.path,
        pages.epoch_second,
        pages.order_in_second,
        pages.is_own_referrer,
        epoch_ms - lag(epoch_ms) over in_order as gap_ms,
        lag(epoch_ms) over in_order - lag(epoch_ms, 2) over in_order as earlier_gap_ms
    from pages
    inner join often on pages.dt = often.dt and pages.visitor_id = often.visitor_id and pages.path = often.path
    window in_order as (partition by pages.dt, pages.visitor_id, pages.path order by pages.order_in_second)
),

counted as (
    select
        timed.*,
        count(*) over of_path as requests,
        {{ count_where('gap_ms between 5000 and 900000 and ' ~ is_steady('gap_ms', 'earlier_gap_ms', 2000)) }}
            over of_path as steady_requests,
        {{ count_where('is_own_referrer and gap_ms >= 5000 and ' ~ is_steady('gap_ms', 'earlier_gap_ms', 1000)) }}
            over of_path as steady_reloads
    from timed
    window of_path as (partition by dt, visitor_id, path)
)

-- A page that reloads itself is its own referrer. People too follow a link to the page that they are on,
-- but not three times at the same interval.
select
    dt,
    visitor_id,
    epoch_second,
    order_in_second
from counted
where
    (steady_requests >= 10 and steady_requests * 2 >= requests and gap_ms <= 900000)
    or (is_own_referrer and gap_ms is not null and steady_reloads >= 2 and (steady_reloads + 2) * 2 >= requests)
