-- One row per request of kind page that no person asked for: a repeat, a poll, or a page's own call.
with activity as (
    select
        int_activity.*,
        {{ is_true("hint = 'data'") }} as is_data,
        {{ local_url() }} as url,
        -- Requests of one shape serve one purpose, whichever page or item they are about.
        case when hint = 'data' then 'data' else concat(
            case when is_self_referred then '' else regexp_replace(path, '[0-9]+', '0') end,
            '?', {{ parameter_names('query') }}
        ) end as shape
    from {{ ref('int_activity') }} as int_activity
    where
        {{ rebuilt_days(before=1) }} and has_time and kind != 'asset'
        and {{ 'true' if var('builtin_rules') else '1 = 0' }}
),

-- A page that a person had open is the referrer of what came next. Styles refer images, so those say nothing.
opened as (
    select
        dt,
        visitor_id,
        referrer_url as url,
        max(epoch_ms) as last_ms
    from {{ ref('int_requests') }}
    where {{ rebuilt_days() }} and referrer_url is not null and coalesce(hint, '') not in ('image', 'icon')
    group by dt, visitor_id, referrer_url
),

neighbours as (
    select
        activity.*,
        {{ is_true("lag(kind) over in_order = 'redirect'") }} as follows_redirect,
        {{ is_true("lag(method) over in_order = 'POST'") }} as follows_post,
        case when lag(url) over in_order = referrer_url then lag(epoch_ms) over in_order end as referrer_ms,
        {{ is_true(comes_with('lag') ~ ' or ' ~ comes_with('lead')) }} as is_in_batch
    from activity
    window in_order as (partition by visitor_id order by epoch_second, order_in_second)
),

-- How long after its referrer, and after the last request for the same path, each request came.
timed as (
    select
        neighbours.*,
        epoch_ms - max(referrer_ms) over (
            partition by visitor_id, referrer_url order by epoch_second, order_in_second
            rows between unbounded preceding and current row
        ) as after_referrer_ms,
        epoch_ms - lag(epoch_ms) over same_path as gap_ms,
        lag(epoch_ms) over same_path - lag(epoch_ms, 2) over same_path as earlier_gap_ms,
        lag(url) over same_path = url as is_same_url
    from neighbours
    where kind = 'page'
    window same_path as (partition by visitor_id, host, path order by epoch_second, order_in_second)
),

marked as (
    select
        timed.*,
        {{ is_true('opened.last_ms >= timed.epoch_ms') }} as was_opened,
        {{ is_true('gap_ms between 5000 and 900000 and ' ~ is_steady('gap_ms', 'earlier_gap_ms', 2000)) }} as is_steady,
        case
            when is_in_batch or (after_referrer_ms <= 2000 and not follows_redirect) then true
            when not is_self_referred or {{ is_new_page() }} then false
            else {{ is_true('gap_ms < ' ~ var('background_seconds') | int * 1000) }}
        end as is_too_quick
    from timed
    left join opened on timed.dt = opened.dt and timed.visitor_id = opened.visitor_id and timed.url = opened.url
),

-- The site's own evidence: what else was asked for in this shape, and how, on the same day.
weighed as (
    select
        marked.*,
        {{ count_where('is_steady') }} over of_visitor as steady_requests,
        count(*) over of_visitor as visitor_requests,
        count(*) over of_shape as shape_requests,
        {{ count_where('is_too_quick or is_steady') }} over of_shape as shape_automatic,
        {{ count_where('was_opened or referrer_url is null') }} over of_shape as shape_opened
    from marked
    window
        of_visitor as (partition by dt, visitor_id, host, path),
        of_shape as (partition by dt, host, shape)
),

judged as (
    select
        dt,
        visitor_id,
        epoch_second,
        order_in_second,
        -- A page's own call may report a sale, or show its result. A page fetched in case of a click does not.
        {{ is_true("follows_post or path rlike '(?i)api|ajax|pixel|track|beacon|collect|event|conver'") }}
            as may_be_action,
        case
            when is_same_url and gap_ms <= 2000 then 'repeat'
            when steady_requests >= 10 and steady_requests * 2 >= visitor_requests and gap_ms <= 900000 then 'poll'
            when was_opened or referrer_url is null then null
            when is_too_quick then 'call'
            when
                not is_data and shape_automatic >= 3 and shape_automatic * 4 >= shape_requests
                and shape_opened * 20 <= shape_requests
                then 'call'
        end as reason
    from weighed
)

select * from judged where reason is not null
