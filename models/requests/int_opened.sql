-- One row per doubted URL that its visitor had open, since it is the referrer of something.
with referred as (
    select * from {{ ref('int_requests') }} where {{ rebuilt_days() }} and referrer_url is not null
),

doubted as (
    select
        dt,
        visitor_id,
        url,
        max(order_in_second) as last_doubted
    from {{ ref('int_doubts') }}
    where {{ rebuilt_days() }}
    group by dt, visitor_id, url
)

-- A style may be served as a page, and refers images, so those leave some doubt.
select
    doubted.dt,
    doubted.visitor_id,
    doubted.url,
    doubted.last_doubted,
    max(referred.epoch_ms) as last_ms,
    max(case when coalesce(referred.hint, '') not in ('image', 'icon') then referred.epoch_ms end) as last_sure_ms
from referred
inner join doubted
    on referred.dt = doubted.dt and referred.visitor_id = doubted.visitor_id and referred.referrer_url = doubted.url
group by doubted.dt, doubted.visitor_id, doubted.url, doubted.last_doubted
