-- One row per visitor, over all loaded history. As a table, every load would have to rewrite all of it.
with totals as (
    select
        visitor_id,
        min(started_at) as first_seen_at,
        max(ended_at) as last_seen_at,
        count(*) as visits,
        sum(pageviews) as pageviews,
        min(visit_id) as first_visit_id
    from {{ ref('visits') }}
    group by visitor_id
)

select * from totals
