-- One row per action and goal or funnel step that it matches, dated by the action's visit.
with activity as (
    select * from {{ ref('int_activity') }}
    where {{ rebuilt_days(after=2) }} and coalesce(status, 0) < 400 and {{ matches_any_target() }}
),

bots as (
    select * from {{ ref('bot_days') }} where {{ rebuilt_days(after=2) }}
),

actions as (
    select
        activity.visitor_id,
        activity.epoch_second,
        activity.order_in_second,
        activity.method,
        activity.page,
        activity.path,
        activity.query
    from activity
    left join bots on activity.dt = bots.dt and activity.visitor_id = bots.visitor_id
    where bots.visitor_id is null
),

timeline as (
    select
        visitor_id,
        epoch_second,
        0 as order_in_second,
        visit_id,
        visit_dt,
        epoch_second as view_second,
        0 as target_number
    from {{ ref('pageviews') }}
    where {{ rebuilt_days(after=2) }}
    union all
    select
        visitor_id,
        epoch_second,
        order_in_second,
        cast(null as string) as visit_id,
        cast(null as string) as visit_dt,
        cast(null as bigint) as view_second,
        target_number
    from
        actions
            lateral view explode({{ matched_targets() }}) targets as target_number
    where target_number > 0
),

-- Each action looks back to the visitor's latest view, which names its visit.
attached as (
    select
        visitor_id,
        epoch_second,
        order_in_second,
        target_number,
        max(visit_id) over so_far as visit_id,
        max(visit_dt) over so_far as dt,
        max(view_second) over so_far as last_view_second
    from timeline
    window so_far as (
        partition by visitor_id order by epoch_second, order_in_second
        rows between unbounded preceding and current row
    )
),

matched as (
    select
        dt,
        visit_id,
        visitor_id,
        epoch_second,
        order_in_second,
        {{ target_field('target_number', 'goal', 'string') }} as goal,
        {{ target_field('target_number', 'value', 'decimal(18, 4)') }} as goal_value,
        {{ target_field('target_number', 'funnel', 'string') }} as funnel,
        {{ target_field('target_number', 'step', 'int') }} as step
    from attached
    where target_number > 0 and epoch_second - last_view_second < {{ var('visit_gap_seconds') | int }}
)

select * from matched
