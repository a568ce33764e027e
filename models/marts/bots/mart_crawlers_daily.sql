-- One row per day and crawler, with every request of the visitors that were bots that day.
with counts as (
    select * from {{ ref('int_request_counts') }} where {{ rebuilt_days() }} and is_counted
),

bots as (
    select * from {{ ref('bot_days') }} where {{ rebuilt_days() }}
),

-- One visitor id can cover several crawlers, so a request's own agent names it first.
named as (
    select
        counts.dt,
        counts.visitor_id,
        coalesce(counts.crawler, bots.crawler) as crawler,
        counts.crawler_category,
        case when counts.crawler is null then bots.bot_rule else 'agent' end as bot_rule,
        counts.requests,
        counts.bytes
    from counts
    inner join bots on counts.dt = bots.dt and counts.visitor_id = bots.visitor_id
),

totals as (
    select
        dt,
        crawler,
        coalesce(min(crawler_category), case when min(bot_rule) = 'probe' then 'scanner' else 'undeclared' end)
            as category,
        min(bot_rule) as bot_rule,
        sum(requests) as requests,
        sum(bytes) as bytes,
        count(distinct visitor_id) as visitors
    from named
    group by dt, crawler
)

select * from totals
