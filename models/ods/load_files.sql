-- The ledger: how many lines each raw file gave to each day.
-- Once a file is here it is not planned again, so its days must have been noted first.
-- depends_on: {{ ref('load_days') }}
with planned as (
    select * from {{ ref('load_plan') }}
),

counted as (
    select
        raw_file,
        source_file,
        coalesce(dt, '{{ undated() }}') as dt,
        outcome,
        count(*) as line_count,
        min(line_number) as first_line,
        max(line_number) as last_line,
        min(epoch_ms) as first_ms,
        max(epoch_ms) as last_ms,
        count(event) as beacons
    from {{ ref('load_batch') }}
    group by raw_file, source_file, dt, outcome
),

files as (
    select
        planned.raw_file,
        planned.file_bytes,
        counted.source_file,
        counted.dt,
        counted.outcome,
        coalesce(counted.line_count, 0) as line_count,
        counted.first_line,
        counted.last_line,
        counted.first_ms,
        counted.last_ms,
        counted.beacons
    from planned
    left join counted on planned.raw_file = counted.raw_file
    where planned.task = 'parse' or counted.raw_file is not null
    {%- if execute and load_cached_relation(this) %}
    union all
    -- Skipped and erased lines are in no table, so for a file that is not parsed only their count can be kept.
    select
        ledger.raw_file,
        ledger.file_bytes,
        ledger.source_file,
        ledger.dt,
        ledger.outcome,
        ledger.line_count,
        ledger.first_line,
        ledger.last_line,
        -- A load that starts afresh has every request in its batch.
        {%- for name in ['first_ms', 'last_ms', 'beacons'] %}
        {{ 'cast(null as bigint)' if build_plan().is_whole else 'ledger.' ~ name }} as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ this }} as ledger
    left join planned on ledger.raw_file = planned.raw_file
    where
        planned.raw_file is null
        or (planned.task in ('keep', 'expire') and ledger.outcome in ('skipped', 'erased'))
    {%- endif %}
),

totals as (
    select
        raw_file,
        file_bytes,
        source_file,
        dt,
        outcome,
        sum(line_count) as line_count,
        min(first_line) as first_line,
        max(last_line) as last_line,
        min(first_ms) as first_ms,
        max(last_ms) as last_ms,
        coalesce(sum(beacons), 0) as beacons
    from files
    group by raw_file, file_bytes, source_file, dt, outcome
)

select * from totals
