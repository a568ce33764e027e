-- The requests that can be a page view or an action, in order, with background ones marked.
with requests as (
    select * from {{ ref('int_requests') }} where {{ rebuilt_days(before=1) }}
),

candidates as (
    select
        requests.*,
        epoch_ms div 1000 as epoch_second  -- noqa: PRS, AL02, LT02
    from requests
    where
        not is_redelivered
        and (kind = 'page' or (kind in ('download', 'redirect', 'other') and coalesce(status, 0) < 400))
        {%- if not var('count_bots') %}
        and crawler is null
        {%- endif %}
),

-- Between files, line number and content give an order that does not depend on how they were loaded.
ordered as (
    select
        candidates.*,
        row_number() over (
            partition by visitor_id, epoch_second
            order by
                epoch_ms, line_number, path, query nulls last, method nulls last, status nulls last,
                referrer nulls last, host nulls last, ip nulls last, kind, response_ms nulls last,
                browser nulls last, os nulls last, device nulls last
        ) as order_in_second
    from candidates
),

marked as (
    select
        dt,
        visitor_id,
        epoch_second,
        order_in_second,
        requested_at,
        has_time,
        ip,
        host,
        method,
        path,
        query,
        page,
        status,
        kind,
        response_ms,
        referrer,
        referrer_host,
        referrer_source,
        referrer_channel,
        referrer_keyword,
        utm_source,
        utm_medium,
        utm_campaign,
        utm_term,
        click_id,
        browser,
        os,
        device,
        country,
        region,
        city,
        coalesce(
            is_self_referred
            and epoch_ms - lag(epoch_ms) over (
                partition by visitor_id, host, page
                order by epoch_ms, order_in_second
            ) < {{ var('background_seconds') | int * 1000 }},
            false
        ) as is_background
    from ordered
)

select * from marked
