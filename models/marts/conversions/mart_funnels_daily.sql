-- One row per step of each funnel, on each day that it was entered.
with entered as (
    select
        dt,
        funnel,
        steps,
        steps_reached,
        went_back_from,
        row_number() over (partition by dt, funnel, visitor_id order by steps_reached desc) = 1 as is_visitors_furthest
    from {{ ref('visit_funnels') }}
    where {{ rebuilt_days() }}
),

totals as (
    select
        dt,
        funnel,
        step,
        count(*) as first_step_visits,
        {{ count_where('step > 1 and steps_reached >= step - 1') }} as previous_step_visits,
        {{ count_where('steps_reached >= step') }} as visits,
        {{ count_where('is_visitors_furthest and steps_reached >= step') }} as visitors,
        {{ count_where('steps_reached = step and step < steps') }} as dropped,
        {{ count_where("instr(concat(',', went_back_from, ','), concat(',', cast(step as string), ',')) > 0") }}
            as went_back
    from
        entered
            lateral view explode(array({{ range(1, longest_funnel() + 1) | join(', ') }})) all_steps as step
    group by dt, funnel, step
    -- As a WHERE, Hive 4.0 would silently drop this: it compares both sides of a lateral view.
    having step <= max(steps)
),

rated as (
    select
        dt,
        funnel,
        step,
        visits,
        visitors,
        dropped,
        went_back,
        {{ step_name('funnel', 'step') }} as step_name,
        {{ ratio('visits', 'first_step_visits') }} as rate_from_first,
        {{ ratio('visits', 'previous_step_visits') }} as rate_from_previous
    from totals
)

select * from rated
