-- One row per action and goal or funnel step that it matches, dated by the action's visit.
with activity as (
    select * from {{ ref('int_activity') }}
    where {{ rebuilt_days(after=2) }} and coalesce(status, 0) < 400 and {{ matches(target_patterns(), is_action=true) }}
),

bots as (
    select * from {{ ref('bot_days') }} where {{ rebuilt_days(after=2) }}
),

background as (
    select * from {{ ref('int_background') }} where {{ rebuilt_days(after=2) }} and not may_be_action
),

actions as (
    select
        activity.dt,
        activity.kind,
        activity.visitor_id,
        activity.epoch_second,
        activity.order_in_second,
        activity.method,
        activity.page,
        activity.path,
        activity.query
    from activity
    left join bots on activity.dt = bots.dt and activity.visitor_id = bots.visitor_id
    left join background on {{ same_request('activity', 'background') }}
    where bots.visitor_id is null and background.visitor_id is null
),

timeline as (
    select
        dt,
        visitor_id,
        epoch_second,
        0 as order_in_second,
        visit_id,
        visit_dt,
        0 as target_number
    from {{ ref('pageviews') }}
    where {{ rebuilt_days(before=1, after=2) }}
    union all
    select
        dt,
        visitor_id,
        epoch_second,
        order_in_second,
        cast(null as string) as visit_id,
        cast(null as string) as visit_dt,
        target_number
    from
        actions
            lateral view explode({{ matched_targets() }}) targets as target_number
    where target_number > 0
),

neighbours as (
    select
        timeline.*,
        max(visit_id) over so_far as last_visit_id,
        max(visit_dt) over so_far as last_visit_dt,
        max(case when target_number = 0 then dt end) over so_far as last_view_dt,
        min(visit_id) over next_minute as next_visit_id,
        min(visit_dt) over next_minute as next_visit_dt
    from timeline
    window
        so_far as (
            partition by visitor_id order by epoch_second, order_in_second
            rows between unbounded preceding and current row
        ),
        next_minute as (partition by visitor_id order by epoch_second range between current row and 60 following)
),

-- An action belongs to the visit of the latest view of that day or the day before, however long the pause.
-- Without one, it belongs to the visit that it leads to, as when a form was left open for days.
attached as (
    select
        neighbours.*,
        case
            when datediff(dt, last_view_dt) <= 1 then last_visit_id
            when next_visit_dt = dt then next_visit_id
        end as own_visit_id,
        case when datediff(dt, last_view_dt) <= 1 then last_visit_dt else dt end as own_visit_dt
    from neighbours
),

matched as (
    select
        own_visit_dt as dt,
        own_visit_id as visit_id,
        visitor_id,
        epoch_second,
        order_in_second,
        {{ target_field('target_number', 'goal', 'string') }} as goal,
        {{ target_field('target_number', 'value', 'decimal(18, 4)') }} as goal_value,
        {{ target_field('target_number', 'funnel', 'string') }} as funnel,
        {{ target_field('target_number', 'step', 'int') }} as step
    from attached
    where target_number > 0 and own_visit_id is not null
)

select * from matched
