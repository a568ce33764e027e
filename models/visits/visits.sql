-- One row per visit, dated by its first page view, which also sets its source.
{%- set visit_dimensions = ref('int_visit_dimensions') %}
with landings as (
    select * from {{ ref('int_landings') }} where {{ rebuilt_days() }} and step = 1
),

exits as (
    select * from {{ ref('pageviews') }} where {{ rebuilt_days(after=1) }} and is_exit
),

{#- On Hive, a join that picks the days' own visitors would take the query past Tez's limit on counters. #}
{% set of_all_visitors = not execute or build_plan().is_whole or target.type == 'hive' %}
first_visits as (
    {{ first_visits(none if of_all_visitors else rebuilt_days()) }}
),

goals as (
    select
        visit_id,
        count(*) as conversions,
        {{ count_where('revenue > 0') }} as orders,
        sum(revenue) as revenue
    from {{ ref('visit_goals') }}
    where {{ rebuilt_days() }}
    group by visit_id
),

verdicts as (
    select * from {{ ref('int_verdicts') }} where {{ rebuilt_days() }}
),

finished as (
    select
        landings.dt,
        landings.visit_id,
        landings.visitor_id,
        landings.ip,
        landings.viewed_at as started_at,
        exits.viewed_at as ended_at,
        landings.host,
        landings.page as entry_page,
        exits.page as exit_page,
        exits.host as exit_host,
        exits.step as pageviews,
        exits.epoch_second - landings.epoch_second + coalesce(exits.time_on_page, 0) as duration_seconds,
        exits.step = 1 as is_bounce,
        landings.epoch_second = first_visits.epoch_second as is_new,
        first_visits.dt as first_visit_dt,
        landings.referrer,
        landings.referrer_host,
        landings.channel,
        landings.source,
        case
            when landings.utm_medium is not null then landings.utm_medium
            when landings.channel in ('paid_search', 'paid_social') then 'cpc'
            when landings.channel = 'search' then 'organic'
            when landings.channel in ('direct', 'campaign') then '(none)'
            when landings.channel = 'ai' then 'referral'
            else landings.channel
        end as medium,
        landings.utm_campaign as campaign,
        coalesce(landings.utm_term, landings.referrer_keyword) as keyword,
        landings.browser,
        landings.os,
        landings.device,
        landings.country,
        landings.region,
        landings.city,
        coalesce(goals.conversions, 0) as conversions,
        coalesce(goals.revenue, 0) as revenue,
        coalesce(goals.orders, 0) as orders,
        {%- for name in own_dimensions() %}
        own.{{ identifier(name) }},
        {%- endfor %}
        {{ is_true('verdicts.is_proven') }} as is_proven
    from landings
    inner join exits on landings.visit_id = exits.visit_id
    inner join first_visits on landings.visitor_id = first_visits.visitor_id
    left join verdicts on landings.dt = verdicts.dt and landings.visitor_id = verdicts.visitor_id
    left join goals on landings.visit_id = goals.visit_id
    {%- if var('dimensions') %}
    left join (select * from {{ visit_dimensions }} where {{ rebuilt_days() }}) as own on landings.visit_id = own.visit_id
    {%- endif %}
)

select * from finished
