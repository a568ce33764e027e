-- One row per visit and funnel that it entered, with how far it got.
-- macros/definitions/conversions.sql explains the trail.
with actions as (
    select
        dt,
        visit_id,
        visitor_id,
        funnel,
        concat(lpad(cast(epoch_second as string), 11, '0'), lpad(cast(order_in_second as string), 9, '0')) as moment,
        concat_ws('', sort_array(collect_list(substr('{{ step_letters() }}', step, 1)))) as letters
    from {{ ref('visit_matches') }}
    where {{ rebuilt_days() }} and funnel is not null
    group by dt, visit_id, visitor_id, funnel, epoch_second, order_in_second
),

trails as (
    select
        dt,
        visit_id,
        visitor_id,
        funnel,
        regexp_replace(concat_ws('', sort_array(collect_list(concat(moment, letters, '.')))), '[0-9]+', '') as trail
    from actions
    group by dt, visit_id, visitor_id, funnel
),

progress as (
    select
        dt,
        visit_id,
        visitor_id,
        funnel,
        {{ funnel_length('funnel') }} as steps,
        case
            {%- for step in range(longest_funnel(), 1, -1) %}
            when trail rlike '{{ reaching(step) }}' then {{ step }}
            {%- endfor %}
            else 1
        end as steps_reached,
        concat_ws(
            ','
            {%- for step in range(2, longest_funnel() + 1) -%}
            , case when trail rlike '{{ going_back(step) }}' then '{{ step }}' end
            {%- endfor %}
        ) as going_back
    from trails
    where trail rlike '{{ reaching(1) }}'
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
