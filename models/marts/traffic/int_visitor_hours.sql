-- What the traffic marts add up. A visit is counted with its first page view.
with page_views as (
    select * from {{ ref('pageviews') }} where {{ rebuilt_days() }}
),

visits as (
    select * from {{ ref('visits') }} where {{ rebuilt_days() }}
),

parts as (
    select
        dt,
        cast(hour(viewed_at) as int) as hour_of_day,
        visitor_id,
        ip,
        1 as pv,
        0 as visits,
        0 as bounces,
        0 as new_visitors,
        0 as visit_pages,
        0 as visit_seconds
    from page_views
    union all
    select
        dt,
        cast(hour(started_at) as int) as hour_of_day,
        visitor_id,
        ip,
        0 as pv,
        1 as visits,
        case when is_bounce then 1 else 0 end as bounces,
        case when is_new then 1 else 0 end as new_visitors,
        pageviews as visit_pages,
        duration_seconds as visit_seconds
    from visits
),

totals as (
    select
        dt,
        hour_of_day,
        visitor_id,
        ip,
        sum(pv) as pv,
        sum(visits) as visits,
        sum(bounces) as bounces,
        sum(new_visitors) as new_visitors,
        sum(visit_pages) as visit_pages,
        sum(visit_seconds) as visit_seconds
    from parts
    group by dt, hour_of_day, visitor_id, ip
)

select * from totals
