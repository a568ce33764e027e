-- Where every line went. Each outcome is counted in the table that holds it, so the total equals
-- the lines loaded only if no layer has lost or doubled a line.
{%- set views_count = 'true' if var('count_bots') else 'bots.visitor_id is null' %}
with bots as (
    select * from {{ ref('bot_days') }} where {{ rebuilt_days() }}
),

counts as (
    select * from {{ ref('int_request_counts') }} where {{ rebuilt_days() }}
),

background as (
    select * from {{ ref('int_background') }} where {{ rebuilt_days() }} and (kind = 'page' or role = 'view')
),

outcomes as (
    select
        counts.dt,
        case when bots.visitor_id is null or not counts.is_counted then counts.kind else 'bot' end as outcome,
        counts.requests as line_count
    from counts
    left join bots on counts.dt = bots.dt and counts.visitor_id = bots.visitor_id
    where not (counts.kind = 'page' and {{ views_count }})
    union all
    select
        background.dt,
        case when bots.visitor_id is not null then 'bot' when kind = 'page' then 'background' else kind end as outcome,
        -- A prefetch or a post that was a view is counted among those, and not under its kind.
        case when kind = 'page' then 1 else -1 end as line_count
    from background
    left join bots on background.dt = bots.dt and background.visitor_id = bots.visitor_id
    where {{ views_count }}
    union all
    select
        dt,
        'pageview' as outcome,
        1 as line_count
    from {{ ref('pageviews') }}
    where {{ rebuilt_days() }}
    union all
    select
        dt,
        outcome,
        line_count
    from {{ ref('load_files') }}
    where outcome != 'request'
),

totals as (
    select
        dt,
        outcome,
        sum(line_count) as line_count
    from outcomes
    group by dt, outcome
    having sum(outcomes.line_count) != 0
)

select * from totals
