-- One row per day, dimension and value. Within a dimension other than segment, visits add up to the day's.
{%- set dimensions = [
    'visitor_type', 'frequency', 'depth', 'duration', 'browser', 'os', 'device', 'country', 'region', 'city',
] + own_dimensions() %}
with visits as (
    select * from {{ ref('visits') }} where {{ rebuilt_days() }}
),

counted as (
    select
        visits.*,
        count(*) over (partition by dt, visitor_id) as visits_that_day
    from visits
),

described as (
    select
        counted.*,
        case when is_new then 'new' else 'returning' end as visitor_type,
        case
            when visits_that_day <= 2 then cast(visits_that_day as string)
            when visits_that_day <= 4 then '3-4'
            else '5+'
        end as frequency,
        {{ depth() }} as depth,
        case
            when duration_seconds < 10 then '0-10s'
            when duration_seconds < 60 then '10-60s'
            when duration_seconds < 180 then '1-3m'
            when duration_seconds < 600 then '3-10m'
            when duration_seconds < 1800 then '10-30m'
            else '30m+'
        end as duration
    from counted
),

labelled as (
    select
        dt,
        visitor_id,
        pageviews,
        is_bounce,
        conversions,
        revenue,
        orders,
        dimension,
        coalesce(case dimension
            {%- for dimension in dimensions %}
            when '{{ dimension }}' then {{ identifier(dimension) }}
            {%- endfor %}
        end, '(unknown)') as dimension_value
    from
        described
            lateral view explode(array({{ literals(dimensions) }})) all_dimensions as dimension
    {%- if var('segments') %}
    union all
    select
        dt,
        visitor_id,
        pageviews,
        is_bounce,
        conversions,
        revenue,
        orders,
        'segment' as dimension,
        segment_name as dimension_value
    from
        visits
            lateral view explode({{ segments_of_visit() }}) all_segments as segment_name
    where segment_name != ''
    {%- endif %}
),

totals as (
    select
        dt,
        dimension,
        dimension_value,
        {{ visit_figures() }}
    from labelled
    group by dt, dimension, dimension_value
)

select * from totals
