-- One row per visit and funnel that it entered, with how far it got.
{%- set steps = range(1, longest_funnel() + 1) %}
-- A moment puts a visit's actions in order. No step has been reached before moment 0.
with after_step_0 as (
    select
        dt,
        visit_id,
        visitor_id,
        funnel,
        step,
        {{ moment() }} as moment,
        0 as reached_0
    from {{ ref('int_visit_matches') }}
    where {{ rebuilt_days() }} and funnel is not null
),

-- Each step is reached by its first match after the moment at which the step before was reached.
{%- for step in steps %}
after_step_{{ step }} as (
    select
        *,
        min(case when step = {{ step }} and moment > reached_{{ step - 1 }} then moment end)
            over (partition by visit_id, funnel) as reached_{{ step }}
    from after_step_{{ step - 1 }}
),
{% endfor %}
progress as (
    select
        dt,
        visit_id,
        visitor_id,
        funnel,
        {{ funnel_length('funnel') }} as steps,
        max(case
            {%- for step in steps | reverse %}
            when reached_{{ step }} is not null then {{ step }}
            {%- endfor %}
        end) as steps_reached,
        -- A visit goes back from a step by matching an earlier one, before it reaches the next.
        concat_ws(
            ','
            {%- for step in steps[1:] %},
            max(case
                when
                    step < {{ step }} and moment > reached_{{ step }}
                    and {{ 'true' if loop.last else 'coalesce(moment < reached_%d, true)' % (step + 1) }}
                    then '{{ step }}'
            end)
            {%- endfor %}
        ) as going_back
    from after_step_{{ steps[-1] }}
    where reached_1 is not null
    group by dt, visit_id, visitor_id, funnel
),

finished as (
    select
        dt,
        visit_id,
        visitor_id,
        funnel,
        steps,
        steps_reached,
        steps_reached = steps as is_complete,
        nullif(going_back, '') as went_back_from
    from progress
)

select * from finished
