-- One row per whole day, and whether the same weekdays of the six weeks before are enough to compare it with.
with days as (
    select
        dt,
        max(case when metric = 'visits' then amount else 0 end) as visits
    from {{ ref('int_daily_metrics') }}
    where {{ rebuilt_days(before=42) }} and dimension = 'total'
    group by dt
    having {{ any_row("metric = 'is_whole_day'") }}
),

weeks as (
    select
        cast(date_add(dt, weeks_back * 7) as string) as dt,
        min(weeks_back) as latest_week,
        {{ count_where('weeks_back > 0') }} as earlier_days,
        percentile(case when weeks_back > 0 then visits end, 0.5) as usual_visits
    from
        days
            lateral view explode(array(0, 1, 2, 3, 4, 5, 6)) earlier_weeks as weeks_back
    group by cast(date_add(dt, weeks_back * 7) as string)
),

judged as (
    select
        dt,
        case when earlier_days < 3 then 'short_history' when usual_visits < 30 then 'few_visits' end as why_not
    from weeks
    where latest_week = 0
)

select * from judged
