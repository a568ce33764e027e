-- Each row of int_actions in its visit, and dated by that.
with actions as (
    select * from {{ ref('int_actions') }} where {{ rebuilt_days(after=2) }}
),

page_views as (
    select * from {{ ref('pageviews') }} where {{ rebuilt_days(before=1, after=2) }}
),

-- A view knows its visit. Only the visitors with other actions are sorted, to place those among their views.
acting as (
    select distinct visitor_id from actions where role != 'view'
),

timeline as (
    select
        page_views.dt,
        page_views.visitor_id,
        page_views.epoch_second,
        0 as order_in_second,
        page_views.visit_id,
        page_views.visit_dt,
        0 as target_number
    from page_views
    inner join acting on page_views.visitor_id = acting.visitor_id
    union all
    select
        dt,
        visitor_id,
        epoch_second,
        order_in_second,
        cast(null as string) as visit_id,
        cast(null as string) as visit_dt,
        target_number
    from actions
    where role != 'view'
),

{% set next_minute = 'partition by visitor_id order by epoch_second range between current row and 60 following' -%}
neighbours as (
    select
        timeline.*,
        max(visit_id) over so_far as last_visit_id,
        max(visit_dt) over so_far as last_visit_dt,
        max(case when target_number = 0 then dt end) over so_far as last_view_dt,
        min(visit_id) over ({{ next_minute }}) as next_visit_id,
        min(visit_dt) over ({{ next_minute }}) as next_visit_dt
    from timeline
    window so_far as (
        partition by visitor_id order by epoch_second, order_in_second
        rows between unbounded preceding and current row
    )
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

placed as (
    select
        own_visit_dt as dt,
        own_visit_id as visit_id,
        visitor_id,
        epoch_second,
        order_in_second,
        target_number,
        cast(null as string) as url,
        false as is_result,
        false as may_be_reload
    from attached
    where target_number > 0 and own_visit_id is not null
    union all
    select
        page_views.visit_dt as dt,
        page_views.visit_id,
        page_views.visitor_id,
        page_views.epoch_second,
        page_views.order_in_second,
        actions.target_number,
        actions.url,
        actions.is_result,
        actions.may_be_reload and page_views.is_entry as may_be_reload
    from actions
    inner join page_views
        on
            actions.dt = page_views.dt
            and actions.sender_id = coalesce(page_views.new_address_id, page_views.visitor_id)
            and actions.epoch_second = page_views.epoch_second
            and actions.order_in_second = page_views.order_in_second
)

select
    dt,
    visit_id,
    visitor_id,
    epoch_second,
    order_in_second,
    {{ target_field('target_number', 'goal', 'string') }} as goal,
    {{ target_field('target_number', 'value', 'decimal(18, 4)') }} as goal_value,
    {{ target_field('target_number', 'funnel', 'string') }} as funnel,
    {{ target_field('target_number', 'step', 'int') }} as step,
    case when target_number <= {{ var('goals') | length }} then url end as url,
    is_result,
    may_be_reload
from placed
