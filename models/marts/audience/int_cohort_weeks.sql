-- One row per week, and week in which its visitors first came.
with visitors as (
    select distinct
        {{ week_start('dt') }} as week_start,
        {{ week_start('first_visit_dt') }} as cohort_week,
        visitor_id
    from {{ ref('visits') }}
    where {{ rebuilt_days() }}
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
