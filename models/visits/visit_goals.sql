-- One row per visit and goal that it converted on.
with matches as (
    select * from {{ ref('int_visit_matches') }} where {{ rebuilt_days(before=days_back()) }} and goal is not null
),

earlier as (
    select
        dt,
        visitor_id,
        goal,
        url,
        min(visit_id) as first_visit_id,
        {{ any_row('is_result') }} as was_result
    from matches
    group by dt, visitor_id, goal, url
),

-- A thank-you page is opened again from a tab, a bookmark or a mail. So a view is no new conversion if its visitor
-- had that very URL before, and either it was the result of an order then, or it begins a visit out of nothing now.
repeats as (
    select distinct
        later.visit_id,
        later.goal,
        later.url
    from matches as later
    inner join earlier
        on later.visitor_id = earlier.visitor_id and later.goal = earlier.goal and later.url = earlier.url
    where
        {{ rebuilt_days(table='later') }} and not later.is_result and (earlier.was_result or later.may_be_reload)
        and earlier.first_visit_id < later.visit_id and datediff(later.dt, earlier.dt) <= {{ days_back() }}
),

conversions as (
    select
        matches.dt,
        matches.visit_id,
        matches.visitor_id,
        matches.goal,
        min(matches.epoch_second) as epoch_second,
        max(matches.goal_value) as revenue
    from matches
    left join repeats
        on matches.visit_id = repeats.visit_id and matches.goal = repeats.goal and matches.url = repeats.url
    where {{ rebuilt_days(table='matches') }} and (repeats.visit_id is null or matches.is_result)
    group by matches.dt, matches.visit_id, matches.visitor_id, matches.goal
)

select * from conversions
