-- A request without a user or cookie takes the next one seen from its address and agent within the visit gap.
with requests as (
    select * from ({{ marked_requests() }}) as marked
    where {{ rebuilt_days(after=1) }} and (account_id is null or not is_redelivered)
),

-- A day is read together with the next day's requests that have an id.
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
    where account_id is not null
),

looking_ahead as (
    select
        with_next_day.*,
        min(case when account_id is not null then epoch_ms end) over onward as next_id_ms,
        last_value(account_id, true) over onward as next_id
    from with_next_day
    window onward as (
        partition by read_on, client_id order by epoch_ms desc, line_number desc, coalesce(account_id, '')
        rows between unbounded preceding and current row
    )
),

identified as (
    select
        dt,
        source_file,
        line_number,
        next_id as visitor_id
    from looking_ahead
    where dt = read_on and account_id is null and next_id_ms < epoch_ms + {{ var('visit_gap_seconds') | int * 1000 }}
)

select * from identified
