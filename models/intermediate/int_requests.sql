-- Each request with its visitor. Every window is within a day, so a filter on dt reaches the ODS.
with requests as (
    select
        unnamed.*,
        false as is_redelivered
    from {{ ref('ods_requests') }} as unnamed
    where unnamed.request_id is null
    union all
    select
        named.*,
        row_number() over (
            partition by named.dt, named.request_id, named.epoch_ms, named.client_id, named.path, named.status
            order by named.line_number
        ) > 1 as is_redelivered
    from {{ ref('ods_requests') }} as named
    where named.request_id is not null
),

{% if not id_lookahead_days() -%}
identified as (
    select
        requests.*,
        client_id as visitor_id
    from requests
)
{%- else -%}
-- A day is read together with the next day's requests that have a user or a cookie.
with_next_day as (
    select
        requests.*,
        dt as read_on
    from requests
    union all
    select
        requests.*,
        cast(date_sub(dt, 1) as string) as read_on
    from requests
    where account_id is not null and not is_redelivered
),

looking_ahead as (
    select
        with_next_day.*,
        min(case when account_id is not null and not is_redelivered then epoch_ms end) over onward as next_id_ms,
        last_value(case when not is_redelivered then account_id end, true) over onward as next_id
    from with_next_day
    window onward as (
        partition by read_on, client_id order by epoch_ms desc, line_number desc, coalesce(account_id, '')
        rows between unbounded preceding and current row
    )
),

-- A request without the id takes the next one seen from its address and agent within the visit gap.
identified as (
    select
        read_on as dt,
        {{ column_names() | reject('in', ['dt', 'visitor_id']) | join(', ') }},
        case
            when next_id_ms < epoch_ms + {{ var('visit_gap_seconds') | int * 1000 }} then next_id
            else client_id
        end as visitor_id
    from looking_ahead
    where dt = read_on
)
{%- endif %}

select * from identified
