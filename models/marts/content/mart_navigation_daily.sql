-- One row per day and navigation page, dated by the visit.
with totals as (
    select
        dt,
        host,
        page,
        sum(pv) as pv,
        sum(left_before_content) as left_before_content,
        sum(returned_from_content) as returned_from_content
    from {{ ref('visit_navigation') }}
    where {{ rebuilt_days() }}
    group by dt, host, page
)

select * from totals
