-- One row per day and page. Every count uses the view's own day.
with totals as (
    select
        dt,
        host,
        page,
        min(page_group) as page_group,
        min(page_type) as page_type,
        count(*) as pv,
        count(distinct visitor_id) as uv,
        {{ count_where('is_entry') }} as entries,
        {{ count_where('is_exit') }} as exits,
        {{ count_where('is_entry and is_exit') }} as bounces,
        count(time_on_page) as timed_views,
        coalesce(sum(time_on_page), 0) as total_time_on_page,
        percentile(response_ms, 0.5) as median_response_ms,
        round(percentile(response_ms, 0.95), 2) as p95_response_ms
    from {{ ref('pageviews') }}
    where {{ rebuilt_days() }}
    group by dt, host, page
),

rated as (
    select
        totals.*,
        {{ ratio('bounces', 'entries') }} as bounce_rate,
        {{ ratio('exits', 'pv') }} as exit_rate,
        {{ ratio('total_time_on_page', 'timed_views') }} as avg_time_on_page
    from totals
)

select * from rated
