-- One row per day, source and search keyword.
with totals as (
    select
        dt,
        source,
        keyword,
        count(*) as visits,
        {{ count_where('is_bounce') }} as bounces
    from {{ ref('visits') }}
    where {{ rebuilt_days() }} and keyword is not null
    group by dt, source, keyword
)

select * from totals
