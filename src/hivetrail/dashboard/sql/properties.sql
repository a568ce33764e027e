{% import 'chosen.jinja' as chosen with context -%}
-- One event by each of its properties. Their JSON has no escapes, so it can be split as text.
with chosen_events as (
    {{ chosen.rows_of('events') }}
),

described as (
    select
        visitor_id,
        value,
        split(substr(properties, 3, length(properties) - 4), '","') as pairs
    from chosen_events
    where event = {{ event | literal }} and properties is not null
),

totals as (
    select
        replace(pair, '":"', ': ') as label,
        count(*) as events,
        count(distinct visitor_id) as uv,
        sum(value) as value
    from
        described
            lateral view explode(pairs) all_pairs as pair
    group by pair
),

{{ chosen.top('events desc, label', ['label', 'uv'], ['events', 'value']) }}
