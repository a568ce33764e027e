-- The figures that are watched for anomalies: each in total, and by what could explain a change.
-- Each part counts in the total, and for each of its channel, source, page and crawler that is not empty.
with parts as (
    select
        dt,
        metric,
        channel,
        source,
        entry_page as page,
        '' as crawler,
        case when metric = 'visits' then 1 else conversions end as amount
    from
        {{ ref('visits') }}
            lateral view explode(array('visits', 'conversions')) metrics as metric
    where {{ rebuilt_days() }} and (metric = 'visits' or conversions > 0)
    union all
    select
        dt,
        'response_ms' as metric,
        '' as channel,
        '' as source,
        page,
        '' as crawler,
        least(response_ms, 10000) as amount
    from {{ ref('pageviews') }}
    where {{ rebuilt_days() }} and response_ms is not null
    union all
    select
        dt,
        'server_errors' as metric,
        '' as channel,
        '' as source,
        coalesce(path, '') as page,
        '' as crawler,
        requests as amount
    from {{ ref('mart_errors_daily') }}
    where {{ rebuilt_days() }} and status >= 500
    union all
    select
        dt,
        'bot_requests' as metric,
        '' as channel,
        '' as source,
        '' as page,
        crawler,
        requests as amount
    from {{ ref('mart_crawlers_daily') }}
    where {{ rebuilt_days() }}
    union all
    select
        dt,
        'is_whole_day' as metric,
        '' as channel,
        '' as source,
        '' as page,
        '' as crawler,
        1 as amount
    from {{ ref('int_whole_days') }}
    where {{ rebuilt_days() }}
),

sums as (
    select
        dt,
        metric,
        case
            {%- for name in ['channel', 'source', 'page', 'crawler'] %}
            when {{ name }} is not null then '{{ name }}'
            {%- endfor %}
            else 'total'
        end as dimension,
        coalesce(channel, source, page, crawler, 'all') as dimension_value,
        sum(amount) as amount,
        count(*) as part_count
    from parts
    group by
        dt, metric, channel, source, page, crawler
        grouping sets (
            (dt, metric), (dt, metric, channel), (dt, metric, source), (dt, metric, page), (dt, metric, crawler)
        )
),

compared as (
    select
        sums.*,
        max(amount) over of_metric as total,
        max(part_count) over of_metric as total_parts
    from sums
    where dimension_value != ''
    window of_metric as (partition by dt, metric)
),

-- Response time is a mean, and a page's figure is its part of that mean.
kept as (
    select
        dt,
        metric,
        dimension,
        dimension_value,
        cast(case when metric = 'response_ms' then amount / total_parts else amount end as bigint) as amount
    from compared
    where amount > 0 and amount * 100 >= total and (metric != 'response_ms' or total_parts >= 30)
)

select * from kept
