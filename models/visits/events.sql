-- One row per event that a person's beacon reported, in its visit.
with reported as (
    select
        dt,
        person_id as visitor_id,
        epoch_second,
        order_in_second,
        requested_at as occurred_at,
        event,
        host,
        page,
        {{ amount(parameter('v')) }} as value,
        properties
    from ({{ peoples_activity(rebuilt_days(), var('count_bots')) }}) as activity
    where role = 'event'
),

page_views as (
    select * from {{ ref('pageviews') }} where {{ rebuilt_days(before=1) }}
),

{{ placed_in_visits('reported', {
    'occurred_at': 'timestamp', 'event': 'string', 'host': 'string', 'page': 'string', 'value': 'decimal(18, 4)',
    'properties': 'string',
}) }}

select {{ column_names() | join(', ') }} from placed
