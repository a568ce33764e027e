-- One row per visit, dated by its first page view, which also sets its source.
with activity as (
    select * from {{ ref('int_activity') }} where {{ rebuilt_days() }}
),

entries as (
    select * from {{ ref('pageviews') }} where {{ rebuilt_days() }} and is_entry
),

exits as (
    select * from {{ ref('pageviews') }} where {{ rebuilt_days(after=1) }} and is_exit
),

goals as (
    select
        visit_id,
        count(*) as conversions,
        sum(revenue) as revenue
    from {{ ref('visit_goals') }}
    where {{ rebuilt_days() }}
    group by visit_id
),

source_names as (
    {{ source_names() }}
),

landings as (
    select
        activity.*,
        entries.visit_id,
        entries.outside_referrer_host,
        source_names.known_source,
        {{ tagged_channel() }} as tagged_channel
    from entries
    inner join activity
        on
            entries.visitor_id = activity.visitor_id
            and entries.epoch_second = activity.epoch_second
            and entries.order_in_second = activity.order_in_second
    left join source_names on {{ source_spelling('activity.utm_source') }} = source_names.spelling
),

attributed as (
    select
        landings.*,
        case
            when tagged_channel is not null then tagged_channel
            when outside_referrer_host is null then 'direct'
            else referrer_channel
        end as channel,
        coalesce(
            known_source,
            utm_source,
            {{ click_id_implies('source') }},
            case when outside_referrer_host is not null then referrer_source end,
            case when tagged_channel is null then '(direct)' else '(not set)' end
        ) as source
    from landings
),

finished as (
    select
        attributed.dt,
        attributed.visit_id,
        attributed.visitor_id,
        attributed.ip,
        attributed.requested_at as started_at,
        exits.viewed_at as ended_at,
        attributed.host,
        attributed.page as entry_page,
        exits.page as exit_page,
        exits.step as pageviews,
        exits.epoch_second - attributed.epoch_second as duration_seconds,
        exits.step = 1 as is_bounce,
        attributed.visit_id = visitors.first_visit_id as is_new,
        attributed.referrer,
        attributed.referrer_host,
        attributed.channel,
        attributed.source,
        case
            when attributed.utm_medium is not null then attributed.utm_medium
            when attributed.channel in ('paid_search', 'paid_social') then 'cpc'
            when attributed.channel = 'search' then 'organic'
            when attributed.channel in ('direct', 'campaign') then '(none)'
            when attributed.channel = 'ai' then 'referral'
            else attributed.channel
        end as medium,
        attributed.utm_campaign as campaign,
        coalesce(attributed.utm_term, attributed.referrer_keyword) as keyword,
        attributed.browser,
        attributed.os,
        attributed.device,
        attributed.country,
        attributed.region,
        attributed.city,
        coalesce(goals.conversions, 0) as conversions,
        coalesce(goals.revenue, 0) as revenue
    from attributed
    inner join exits on attributed.visit_id = exits.visit_id
    inner join {{ ref('visitors') }} as visitors on attributed.visitor_id = visitors.visitor_id
    left join goals on attributed.visit_id = goals.visit_id
)

select * from finished
