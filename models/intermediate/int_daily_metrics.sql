-- The figures that are watched for anomalies: each in total, and by what could explain a change.
-- Each part counts in the total, and for each of its channel, source, page and crawler that is not empty.
with parts as (
    select
        dt,
        metric,
        array('all', channel, source, entry_page, '') as names,
        case when metric = 'visits' then 1 else conversions end as amount
    from
        {{ ref('visits') }}
            lateral view explode(array('visits', 'conversions')) metrics as metric
    where {{ rebuilt_days() }}
    union all
    select
        dt,
        'response_ms' as metric,
        array('all', '', '', page, '') as names,
        least(response_ms, 10000) as amount
    from {{ ref('pageviews') }}
    where {{ rebuilt_days() }} and response_ms is not null
    union all
    select
        dt,
        'server_errors' as metric,
        array('all', '', '', path, '') as names,
        requests as amount
    from {{ ref('mart_errors_daily') }}
    where {{ rebuilt_days() }} and status >= 500
    union all
    select
        dt,
        'bot_requests' as metric,
        array('all', '', '', '', crawler) as names,
        requests as amount
    from {{ ref('mart_crawlers_daily') }}
    where {{ rebuilt_days() }}
    union all
    select
        dt,
        'is_whole_day' as metric,
        array('all', '', '', '', '') as names,
        1 as amount
    from {{ ref('int_whole_days') }}
    where {{ rebuilt_days() }}
),

sums as (
    select
        dt,
        metric,
        case place when 0 then 'total' when 1 then 'channel' when 2 then 'source' when 3 then 'page' else 'crawler' end
            as dimension,
        dimension_value,
        sum(amount) as amount,
        count(*) as part_count
    from
        parts
            lateral view posexplode(names) named as place, dimension_value
    where dimension_value != ''
    group by dt, metric, place, dimension_value
),

compared as (
    select
        sums.*,
        max(amount) over of_metric as total,
        max(part_count) over of_metric as total_parts
    from sums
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
