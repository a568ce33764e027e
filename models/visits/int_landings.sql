-- One row per visit's first page view, and per later one with tags, with the source that it shows.
with activity as (
    select * from {{ ref('int_activity') }} where {{ rebuilt_days() }} and page is not null
),

entries as (
    select * from {{ ref('pageviews') }} where {{ rebuilt_days() }} and (is_entry or is_tagged)
),

source_names as (
    {{ source_names() }}
),

{% set tags = ['utm_source', 'utm_medium', 'utm_campaign', 'utm_term', 'click_id'] -%}
{% set referral = ['referrer', 'referrer_host', 'referrer_source', 'referrer_channel', 'referrer_keyword'] -%}
{% set lost_referrer = 'redirects.referrer_host is not null'
    ~ ' and (activity.referrer is null or activity.referrer_url = redirects.url)' -%}
-- The site's own redirects may drop the tags or the referrer, so a view can take those of the last 5 seconds.
earlier_redirects as (
    select
        activity.*,
        {{ local_url() }} as url,
        epoch_second + delay as landing_second,
        row_number() over (
            partition by visitor_id, epoch_second + delay
            order by
                case when coalesce({{ tags | join(', ') }}) is null then 1 else 0 end, epoch_second, order_in_second
        ) as preference
    from (
        select * from {{ ref('int_activity') }}
        where
            {{ rebuilt_days(before=1) }} and kind = 'redirect' and coalesce(referrer_channel, '') != 'internal'
            and coalesce({{ tags | join(', ') }}, referrer_host) is not null
    ) as activity
        lateral view explode(array(0, 1, 2, 3, 4, 5)) delays as delay
),

redirects as (
    select * from earlier_redirects where preference = 1
),

arrivals as (
    select
        entries.dt,
        entries.visit_id,
        entries.step,
        entries.visitor_id,
        entries.ip,
        entries.viewed_at,
        entries.epoch_second,
        entries.host,
        entries.page,
        activity.browser,
        activity.os,
        activity.device,
        activity.country,
        activity.region,
        activity.city,
        activity.implied_source,
        activity.implied_channel,
        -- A browser inside an app sends no referrer, but names the app.
        case when activity.referrer is null then {{ app_of('activity.browser') }} end as app,
        {%- for name in referral %}
        case when {{ lost_referrer }} then redirects.{{ name }} else activity.{{ name }} end as {{ name }},
        {%- endfor %}
        {%- for name in tags %}
        coalesce(activity.{{ name }}, redirects.{{ name }}) as {{ name }},
        {%- endfor %}
        case
            when {{ lost_referrer }} then nullif(redirects.referrer_host, coalesce(entries.host, ''))
            else entries.outside_referrer_host
        end as outside_referrer_host
    from entries
    inner join activity on {{ same_view('entries', 'activity') }}
    left join redirects
        on entries.visitor_id = redirects.visitor_id and entries.epoch_second = redirects.landing_second
),

landings as (
    select
        arrivals.*,
        source_names.known_source,
        {{ tagged_channel() }} as tagged_channel
    from arrivals
    -- Views with no tag join on their id, which matches no name. On NULL they would all go to one reducer.
    left join source_names on coalesce({{ source_spelling('arrivals.utm_source') }}, visit_id) = source_names.spelling
),

attributed as (
    select
        landings.*,
        case
            when tagged_channel is not null then tagged_channel
            when outside_referrer_host is not null then referrer_channel
            when app is not null then 'social'
            when referrer is null and implied_channel is not null then implied_channel
            else 'direct'
        end as channel,
        coalesce(
            known_source,
            utm_source,
            {{ click_id_implies('source') }},
            case when outside_referrer_host is not null then referrer_source end,
            case when referrer is null then coalesce(app, implied_source) end,
            case when tagged_channel is null then '(direct)' else '(not set)' end
        ) as source
    from landings
)

select {{ column_names() | join(', ') }} from attributed
