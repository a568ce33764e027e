-- One row per day and visitor, with what the bot rules weigh.
{%- set fast_pages = bot_threshold('fast_pages') | int %}
{%- set fast_seconds = fast_pages * 60 / bot_threshold('pages_per_minute') %}
with requests as (
    select
        dt,
        visitor_id,
        min(ip) as ip,
        -- A connection that sent no request sent no agent either, which says nothing of a person
        -- who shares its visitor id.
        coalesce(
            min(case when kind != 'no_request' and crawler != '(no agent)' then crawler end),
            min(case when kind != 'no_request' then crawler end),
            case when count(*) = count(crawler) then min(crawler) end
        ) as declared_crawler,
        min(browser) as browser,
        max(browser_year) as browser_year,
        {%- for name in [
            'client_errors', 'robots_requests', 'probes', 'spam_requests', 'embedded_requests',
            'browser_requests', 'image_requests', 'old_protocol_requests',
        ] %}
        sum({{ name }}) as {{ name }},
        {%- endfor %}
        sum(requests) as requests
    from {{ ref('int_request_counts') }}
    where {{ rebuilt_days() }} and is_counted
    group by dt, visitor_id
),

embedding as (
    select distinct
        dt,
        regexp_replace(referrer_url, '[?].*', '') as referring_path
    from {{ ref('ods_requests') }}
    where {{ rebuilt_days() }} and hint in ('script', 'image') and referrer_url is not null
),

pages as (
    select
        activity.*,
        background.reason,
        embedding.referring_path is not null as embeds_assets,
        {{ is_true("activity.referrer_channel not in ('internal', 'referral', 'spam')") }} as is_sent,
        {{ is_true('activity.referrer_url = ' ~ local_url()) }} as refers_to_itself
    from {{ ref('int_activity') }} as activity
    left join {{ ref('int_background') }} as background on {{ same_request('activity', 'background') }}
    left join embedding on activity.dt = embedding.dt and activity.path = embedding.referring_path
    where
        {{ rebuilt_days(table='activity') }} and activity.kind = 'page' and activity.has_time
        and coalesce(background.reason, '') != 'call'
),

paced as (
    select
        pages.*,
        epoch_second - lag(epoch_second) over in_order as gap,
        lag(epoch_second) over in_order - lag(epoch_second, 2) over in_order as earlier_gap,
        epoch_second - lag(epoch_second, {{ fast_pages - 1 }}) over in_order as burst_seconds,
        epoch_second - lag(epoch_second, {{ fast_pages * 3 - 1 }}) over in_order as long_burst_seconds,
        -- A page has no assets if none was fetched for it, though known sources sent a good part of its readers.
        embeds_assets
        or {{ count_where('is_sent and reason is null') }} over of_page * 4 < greatest(count(*) over of_page, 8)
            as has_assets
    from pages
    window
        in_order as (partition by dt, visitor_id order by epoch_second, order_in_second),
        of_page as (partition by dt, host, path)
),

behaviour as (
    select
        dt,
        visitor_id,
        min(host) as host,
        {{ count_where("coalesce(reason, '') != 'poll'") }} as pages,
        {{ count_where("reason = 'poll'") }} as polls,
        {{ count_where('referrer_url is not null and not refers_to_itself') }} as clicks,
        {{ count_where('gap between 5 and 900 and ' ~ is_steady('gap', 'earlier_gap', 1)) }} as steady_pages,
        {{ any_row('burst_seconds <= ' ~ fast_seconds) }} as has_burst,
        {{ any_row('long_burst_seconds <= ' ~ fast_seconds * 3) }} as has_long_burst,
        {{ any_row('is_sent') }} as is_sent,
        -- Browsers send a whole URL, and a page cannot have led to itself before it was opened.
        {{ any_row("(gap is null and refers_to_itself) or referrer not rlike '^[a-z-]+://[^/]*/|^[a-z-]+-app://'") }}
            as has_false_referrer,
        -- In the day's last minute, the assets may be the next day's.
        {{ any_row('has_assets and hour(requested_at) * 60 + minute(requested_at) < 1439') }} as needed_assets
    from paced
    group by dt, visitor_id
),

visitors as (
    select
        requests.*,
        behaviour.host,
        {%- for name in ['pages', 'polls', 'clicks', 'steady_pages'] %}
        coalesce(behaviour.{{ name }}, 0) as {{ name }},
        {%- endfor %}
        behaviour.has_burst,
        behaviour.has_long_burst,
        behaviour.is_sent,
        behaviour.has_false_referrer,
        behaviour.needed_assets
    from requests
    left join behaviour on requests.dt = behaviour.dt and requests.visitor_id = behaviour.visitor_id
)

select * from visitors
