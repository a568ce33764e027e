-- What each source and campaign brought and what it cost, by day.
with traffic as (
    select
        dt,
        channel,
        source,
        campaign,
        coalesce(lower(campaign), '') as campaign_key,
        sum(visits) as visits,
        sum(conversions) as conversions,
        sum(revenue) as revenue
    from {{ ref('mart_sources_daily') }}
    where {{ rebuilt_days() }}
    group by dt, channel, source, campaign
),

source_names as (
    {{ source_names() }}
),

spending as (
    select
        costs.day as dt,
        coalesce(source_names.known_source, lower(costs.source)) as source,
        nullif(costs.campaign, '') as campaign,
        coalesce(lower(costs.campaign), '') as campaign_key,
        cast(costs.cost as decimal(18, 4)) as cost
    from {{ ref('costs') }} as costs
    left join source_names on {{ source_spelling('costs.source') }} = source_names.spelling
),

costs as (
    select
        dt,
        source,
        campaign_key,
        1 as claim,
        min(campaign) as campaign,
        sum(cost) as cost
    from spending
    group by dt, source, campaign_key
),

-- A cost goes to one row: the channel with most of that source and campaign's visits.
claims as (
    select
        traffic.*,
        row_number() over (partition by dt, source, campaign_key order by visits desc, channel, campaign) as claim
    from traffic
),

quality as (
    select
        coalesce(claims.dt, costs.dt) as dt,
        coalesce(claims.channel, 'campaign') as channel,
        coalesce(claims.source, costs.source) as source,
        coalesce(claims.campaign, costs.campaign) as campaign,
        coalesce(claims.visits, 0) as visits,
        coalesce(claims.conversions, 0) as conversions,
        coalesce(claims.revenue, 0) as revenue,
        costs.cost,
        {{ ratio('coalesce(claims.revenue, 0)', 'costs.cost') }} as return_on_cost
    from claims
    full outer join costs
        on
            claims.dt = costs.dt
            and claims.source = costs.source
            and claims.campaign_key = costs.campaign_key
            and claims.claim = costs.claim
)

select * from quality
