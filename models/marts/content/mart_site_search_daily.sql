-- One row per day and term that people searched the site for.
with totals as (
    select
        dt,
        search_term as term,
        {{ count_where('is_new_search') }} as searches,
        count(distinct visit_id) as visits,
        {{ count_where('is_exit') }} as exits
    from {{ ref('pageviews') }}
    where {{ rebuilt_days() }} and search_term is not null
    group by dt, search_term
)

select * from totals
