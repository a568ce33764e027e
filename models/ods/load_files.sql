-- The ledger: how many lines each raw file gave to each day.
with planned as (
    select * from {{ ref('load_plan') }}
),

kept as (
    select ledger.*
    from {{ this }} as ledger
    left join planned on ledger.raw_file = planned.raw_file
    where planned.raw_file is null
),

counted as (
    select
        raw_file,
        source_file,
        coalesce(dt, '{{ undated() }}') as dt,
        outcome,
        count(*) as line_count,
        min(line_number) as first_line,
        max(line_number) as last_line
    from {{ ref('load_batch') }}
    group by raw_file, source_file, dt, outcome
),

files as (
    select * from kept
    union all
    select
        planned.raw_file,
        planned.file_bytes,
        counted.source_file,
        counted.dt,
        counted.outcome,
        coalesce(counted.line_count, 0) as line_count,
        counted.first_line,
        counted.last_line
    from planned
    left join counted on planned.raw_file = counted.raw_file
    where planned.task = 'parse'
)

select * from files
