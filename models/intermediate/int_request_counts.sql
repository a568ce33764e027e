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
        is_counted,
        path,
        status,
        bytes,
        hint,
        protocol,
        browser,
        -- Phones keep an old browser for as long as they last, so there its age says nothing.
        case when device = 'desktop' then browser_year end as browser_year,
        referrer_channel,
        referrer_url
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
        is_counted,
        count(*) as requests,
        sum(bytes) as bytes,
        -- A browser asks for icons, and for whatever a page embeds, whether or not they exist.
        {{ count_where("status between 400 and 499 and coalesce(hint, '') != 'icon'"
            " and not (coalesce(hint, '') in ('script', 'image') and referrer_url is not null)") }} as client_errors,
        {{ count_where("path = '/robots.txt'") }} as robots_requests,
        {{ count_where("hint = 'probe'") }} as probes,
        {{ count_where("referrer_channel = 'spam'") }} as spam_requests,
        {{ count_where("hint in ('script', 'image') and kind != 'error'") }} as embedded_requests,
        {{ count_where("hint = 'icon' or (hint in ('script', 'image') and kind != 'error') or status = 304") }}
            as browser_requests,
        {{ count_where("hint in ('image', 'icon')") }} as image_requests,
        {{ count_where("protocol = 'HTTP/1.0'") }} as old_protocol_requests,
        min(browser) as browser,
        max(browser_year) as browser_year
    from labelled
    group by dt, visitor_id, ip, crawler, crawler_category, kind, is_counted
)

select * from counts
