-- Traffic by week, from Monday.
with visitor_hours as (
    select
        *,
        {{ week_start('dt') }} as week_start
    from {{ ref('int_visitor_hours') }}
    where {{ rebuilt_days() }}
),

figures as (
    select
        week_start,
        sum(pv) as pv,
        count(distinct visitor_id) as uv,
        count(distinct ip) as ips,
        sum(visits) as visits,
        sum(bounces) as bounces,
        sum(new_visitors) as new_visitors,
        {{ ratio('sum(bounces)', 'sum(visits)') }} as bounce_rate,
        {{ ratio('sum(pv)', 'count(distinct visitor_id)') }} as pages_per_visitor,
        {{ ratio('sum(visit_pages)', 'sum(visits)') }} as pages_per_visit,
        {{ ratio('sum(visit_seconds)', 'sum(visits)') }} as avg_visit_seconds
    from visitor_hours
    group by week_start
)

select * from figures
