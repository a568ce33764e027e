-- One row per week, and week in which its visitors first came.
with visitors as (
    select
        {{ week_start('dt') }} as week_start,
        -- Were this a key too, Hive would merge the two steps and give one reducer a whole cohort.
        {{ week_start('min(first_visit_dt)') }} as cohort_week
    from {{ ref('visits') }}
    where {{ rebuilt_days() }}
    group by {{ week_start('dt') }}, visitor_id
),

counted as (
    select
        week_start,
        cohort_week,
        count(*) as visitors
    from visitors
    group by week_start, cohort_week
)

select * from counted
