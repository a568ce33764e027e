-- Whether each day's log shows the assets that people fetch. It does not if they are served from
-- elsewhere, cached by a CDN, or not logged. Visitors sent by a known source are mostly people, so
-- they are the measure where there are enough.
with days as (
    select
        dt,
        coalesce(host, '') as host,
        datediff(dt, '1970-01-01') as day_number,
        count(*) as visitors,
        {{ count_where('old_protocol_requests > 0') }} as old_protocol_visitors,
        {{ count_where('needed_assets') }} as judged,
        {{ count_where('needed_assets and embedded_requests > 0') }} as fetching,
        {{ count_where('needed_assets and embedded_requests > 0 and image_requests > 0') }} as fetching_images,
        {{ count_where('needed_assets and is_sent') }} as sent,
        {{ count_where('needed_assets and is_sent and embedded_requests > 0') }} as sent_fetching
    from {{ ref('int_visitor_days') }}
    where {{ rebuilt_days(before=6) }} and pages > 0 and declared_crawler is null
    group by dt, coalesce(host, '')
),

weeks as (
    select
        days.*,
        sum(judged) over past_week as week_judged,
        sum(fetching) over past_week as week_fetching,
        sum(sent) over past_week as week_sent,
        sum(sent_fetching) over past_week as week_sent_fetching
    from days
    window past_week as (partition by host order by day_number range between 6 preceding and current row)
),

decided as (
    select
        dt,
        host,
        visitors,
        old_protocol_visitors * 2 < visitors as shows_protocol,
        fetching >= 20 and fetching_images * 10 >= fetching * 7 as shows_images,
        case
            when week_fetching < 20 then false
            -- The day itself must agree with its week, or the site has just changed.
            when fetching * week_judged * 2 < judged * week_fetching and sent_fetching * 2 <= sent then false
            when sent >= 5 and sent_fetching * 2 < sent and fetching * 10 < judged * 7 then false
            when week_fetching * 10 >= week_judged * 7 then true
            when week_sent >= 20 then week_sent_fetching * 10 >= week_sent * 7
            else week_fetching * 10 >= week_judged * 6
        end as shows_assets
    from weeks
)

select * from decided
