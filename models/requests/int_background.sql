-- One row per request that is not what its kind says: a page that no person asked for, a file that a page
-- embeds, or a prefetch, a post or a beacon that turned out to be a view.
with doubts as (
    select
        int_doubts.*,
        max(order_in_second) over (partition by dt, visitor_id, url) as last_doubted
    from {{ ref('int_doubts') }} as int_doubts
    where {{ rebuilt_days() }}
),

opened as (
    select
        dt,
        visitor_id,
        opened_url as url,
        max(last_open_ms) as last_ms,
        max(last_surely_open_ms) as last_sure_ms
    from {{ ref('int_request_counts') }}
    where {{ rebuilt_days() }} and opened_url is not null
    group by dt, visitor_id, opened_url
),

checked as (
    select
        doubts.*,
        {{ is_true("case when doubts.hint in ('data', 'prefetch') then last_ms else last_sure_ms end >= epoch_ms") }}
            as was_opened
    from doubts
    left join opened on doubts.dt = opened.dt and doubts.visitor_id = opened.visitor_id and doubts.url = opened.url
),

shape_totals as (
    select
        dt as shape_day,
        doubted_shape as shape,
        {{ all_lanes() }} as lanes,
        count(*) as requests_of_shape,
        {{ count_where('was_opened') }} as opened_of_shape
    from checked
    group by dt, doubted_shape
),

shapes as (
    select
        shape_day,
        shape,
        lane,
        opened_of_shape * 20 <= requests_of_shape as is_seldom_opened
    from
        shape_totals
            lateral view explode(lanes) copies as lane
),

judged as (
    select
        dt,
        visitor_id,
        epoch_second,
        order_in_second,
        kind,
        case
            when doubt = 'maybe_prefetch'
                then case when was_opened and order_in_second = last_doubted then 'view' else 'prefetch' end
            when doubt = 'maybe_view' then case when was_opened then 'view' end
            when doubt != 'maybe_call' then doubt
            when was_opened then null
            when doubt = 'maybe_call' or is_seldom_opened then 'call'
        end as role,
        1 as precedence
    from checked
    left join shapes
        on
            checked.dt = shapes.shape_day and checked.doubted_shape = shapes.shape
            and {{ lane_of('epoch_second') }} = shapes.lane
    union all
    select
        dt,
        visitor_id,
        epoch_second,
        order_in_second,
        'page' as kind,
        'poll' as role,
        3 as precedence
    from {{ ref('int_polls') }}
    where {{ rebuilt_days() }}
    union all
    select
        dt,
        visitor_id,
        epoch_second,
        order_in_second,
        kind,
        role,
        2 as precedence
    from {{ ref('int_beacon_views') }}
    where {{ rebuilt_days() }}
),

settled as (
    select
        dt,
        visitor_id,
        epoch_second,
        order_in_second,
        kind,
        substr(max(concat(cast(precedence as string), role)), 2) as role
    from judged
    where role is not null
    group by dt, visitor_id, epoch_second, order_in_second, kind
)

select * from settled where not (kind = 'page' and role = 'view')
