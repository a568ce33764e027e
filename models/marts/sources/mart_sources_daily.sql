-- One row per day and origin of visits.
with totals as (
    select
        dt,
        channel,
        source,
        medium,
        campaign,
        {{ visit_figures() }}
    from {{ ref('visits') }}
    where {{ rebuilt_days() }}
    group by dt, channel, source, medium, campaign
)

select * from totals
