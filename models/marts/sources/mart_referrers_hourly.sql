-- One row per hour and outside host that referred page views, ranked within the hour.
with referred as (
    select
        dt,
        cast(hour(viewed_at) as int) as hour_of_day,
        outside_referrer_host as referrer_host,
        is_entry
    from {{ ref('pageviews') }}
    where {{ rebuilt_days() }} and outside_referrer_host is not null
),

totals as (
    select
        dt,
        hour_of_day,
        referrer_host,
        count(*) as pv,
        {{ count_where('is_entry') }} as visits
    from referred
    group by dt, hour_of_day, referrer_host
),

ranked as (
    select
        totals.*,
        row_number() over (partition by dt, hour_of_day order by pv desc, referrer_host) as rank_in_hour
    from totals
)

select * from ranked
