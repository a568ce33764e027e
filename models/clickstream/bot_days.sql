-- One row per visitor and day on which it was a bot, with the first rule that caught it.
-- When only some days are rebuilt, it reads the past of just their visitors and addresses.
{%- set is_partial = execute and not build_plan().is_whole %}
with visitor_days as (
    select
        days.*,
        sites.shows_assets,
        sites.shows_protocol,
        sites.visitors as site_visitors,
        datediff(days.dt, '1970-01-01') as day_number,
        year(days.dt) - days.browser_year as browser_age,
        concat_ws(' ', coalesce({{ address_key('days.ip') }}, days.visitor_id), days.browser) as address_and_browser,
        case
            when days.declared_crawler is not null or days.browser_requests = 0 then null
            -- Programs that run scripts leave out the images, and do not update themselves.
            when
                sites.shows_images and days.image_requests = 0 and not days.is_sent
                and year(days.dt) - days.browser_year >= 2
                then null
            else datediff(days.dt, '1970-01-01')
        end as fetched_on
    from {{ ref('int_visitor_days') }} as days
    left join {{ ref('int_asset_days') }} as sites on days.dt = sites.dt and coalesce(days.host, '') = sites.host
    {%- for name, value in {'by_id': 'visitor_id', 'by_address': address_key('ip')}.items() if is_partial %}
    left join (
        select distinct {{ value }} as seen
        from {{ ref('int_visitor_days') }}
        where {{ rebuilt_days() }}
    ) as {{ name }} on {{ value }} = {{ name }}.seen
    {%- endfor %}
    where
        {{ rebuilt_days(before=30, table='days') }}
        and ({{ rebuilt_days(table='days') }} or days.browser_requests > 0)
        and {{ 'coalesce(by_id.seen, by_address.seen) is not null' if is_partial else 'true' }}
),

-- A browser that has the assets in its cache need not fetch them again, even after an update.
remembered as (
    select
        visitor_days.*,
        day_number - max(fetched_on) over (
            partition by visitor_id order by day_number rows between unbounded preceding and current row
        ) as days_since_fetch,
        day_number - max(fetched_on) over (
            partition by address_and_browser order by day_number, coalesce(fetched_on, 0) desc
            rows between unbounded preceding and current row
        ) as days_since_address_fetch,
        count(fetched_on) over of_address as address_browsers,
        {{ count_where('pages > 0 and declared_crawler is null') }} over of_address as address_visitors
    from visitor_days
    window of_address as (partition by dt, coalesce(ip, visitor_id))
),

weighed as (
    select
        remembered.*,
        case
            when pages + polls = 0 or days_since_fetch <= 30 then false
            -- Text browsers and media apps fetch no assets.
            when browser in ('Lynx', 'Links', 'ELinks', 'w3m', 'Dillo', 'Opera Mini', 'Media app') then false
            else true
        end as is_unproven,
        -- People show each of these signs now and then, but seldom two.
        case when has_false_referrer then 1 else 0 end
        + case when browser_age >= 6 then 1 else 0 end
        + case when address_visitors between 5 and site_visitors / 2 then 1 else 0 end
        + case
            when old_protocol_requests = 0 or not shows_protocol then 0
            when browser_year >= 2012 then 2
            else 1
        end as signs
    from remembered
    where {{ rebuilt_days() }}
),

judged as (
    select
        dt,
        visitor_id,
        declared_crawler,
        case
            when declared_crawler is not null then 'agent'
            when spam_requests > 0 then 'referrer'
            when robots_requests > 0 and {{ bot_threshold('robots_txt') }} > 0 then 'robots_txt'
            when pages > {{ bot_threshold('pages_per_day') }} or has_long_burst then 'rate'
            when has_burst and embedded_requests = 0 then 'rate'
            when probes > 0 and embedded_requests = 0 then 'probe'
            when
                requests >= {{ bot_threshold('probe_requests') }}
                and client_errors >= requests * {{ bot_threshold('probe_error_share') }}
                then 'probe'
            when not is_unproven then null
            when clicks = 0 and (polls >= 10 or (pages >= 30 and steady_pages * 10 >= pages * 8)) then 'beat'
            when
                shows_assets and needed_assets and coalesce(days_since_address_fetch, 99) > 30
                -- An office's proxy may have a cache of its own.
                and address_browsers < 2
                and {{ bot_threshold('no_assets') }} > 0
                then 'no_assets'
            when signs >= 2 then 'disguise'
        end as bot_rule
    from weighed
),

bots as (
    select
        dt,
        visitor_id,
        case bot_rule
            when 'agent' then declared_crawler
            when 'referrer' then '(referrer spam)'
            when 'robots_txt' then '(read robots.txt)'
            when 'rate' then '(too many pages)'
            when 'probe' then '(probing)'
            when 'beat' then '(steady beat)'
            when 'no_assets' then '(fetched no assets)'
            else '(unlike a browser)'
        end as crawler,
        bot_rule
    from judged
    where bot_rule is not null
)

select * from bots
