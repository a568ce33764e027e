-- How many of each week's new visitors came again in each later week. Weeks start on Monday.
with visitors as (
    select
        visitor_id,
        {{ week_start('to_date(first_seen_at)') }} as cohort_week
    from {{ ref('visitors') }}
),

returns as (
    select distinct
        visitor_id,
        {{ week_start('dt') }} as visit_week
    from {{ ref('visits') }}
    where not is_new
),

weeks as (
    select
        cohort_week,
        0 as days_later
    from visitors
    union all
    select
        visitors.cohort_week,
        datediff(returns.visit_week, visitors.cohort_week) as days_later
    from returns
    inner join visitors on returns.visitor_id = visitors.visitor_id
    where returns.visit_week != visitors.cohort_week
),

counted as (
    select
        cohort_week,
        cast(days_later / 7 as int) as weeks_later,
        count(*) as visitors
    from weeks
    group by cohort_week, days_later
),

shares as (
    select
        counted.*,
        {{ ratio('visitors', 'max(visitors) over (partition by cohort_week)') }} as share
    from counted
)

select * from shares
