-- One row per visitor, over all loaded history.
with totals as (
    select
        visitor_id,
        min(viewed_at) as first_seen_at,
        max(viewed_at) as last_seen_at,
        {{ visit_id('visitor_id', 'min(epoch_second)') }} as first_visit_id,
        {{ count_where('is_entry') }} as visits,
        count(*) as pageviews
    from {{ ref('pageviews') }}
    group by visitor_id
)

select * from totals
