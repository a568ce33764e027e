-- One row per visit and navigation page that it viewed.
with paths as (
    select
        visit_dt,
        visit_id,
        host,
        page,
        page_type,
        is_exit,
        {{ count_where("page_type = 'content'") }} over (
            partition by visit_id order by step rows between unbounded preceding and current row
        ) as content_seen,
        lead(page_type, 1) over (partition by visit_id order by step) as next_type,
        lead(page_type, 2) over (partition by visit_id order by step) as type_after_next
    from {{ ref('pageviews') }}
    where {{ rebuilt_days(after=1) }}
),

problems as (
    select
        visit_dt as dt,
        visit_id,
        host,
        page,
        count(*) as pv,
        {{ count_where('is_exit and content_seen = 0') }} as left_before_content,
        {{ count_where("next_type = 'content' and type_after_next = 'navigation'") }} as returned_from_content
    from paths
    where page_type = 'navigation'
    group by visit_dt, visit_id, host, page
)

select * from problems
