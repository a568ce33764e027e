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

{% set visitors = count_where('is_visitors_furthest and steps_reached >= step') ~ ' as visitors' -%}
totals as (
    {{ funnel_step_figures(longest_funnel(), ['dt'], visitors) }}
),

named as (
    select
        totals.*,
        {{ step_name('funnel', 'step') }} as step_name
    from totals
)

select * from named
