-- How many of each week's new visitors came again in each later week. Weeks start on Monday.
with shares as (
    select
        cohort_week,
        cast(datediff(week_start, cohort_week) / 7 as int) as weeks_later,
        visitors,
        {{ ratio('visitors', 'max(visitors) over (partition by cohort_week)') }} as share
    from {{ ref('int_cohort_weeks') }}
)

select * from shares
