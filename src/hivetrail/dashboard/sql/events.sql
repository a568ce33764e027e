{% import 'chosen.jinja' as chosen with context -%}
with chosen_events as (
    {{ chosen.rows_of('events') }}
),

totals as (
    select
        event as label,
        count(*) as events,
        count(distinct visitor_id) as uv,
        sum(value) as value
    from chosen_events
    group by event
),

{{ chosen.top('events desc, label', ['label', 'uv'], ['events', 'value']) }}
