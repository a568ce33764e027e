-- One row per unreadable line: those just parsed, and those of earlier loads.
with parsed as (
    select {{ column_names() | join(', ') }}
    from {{ ref('load_batch') }}
    where outcome = 'rejected'
),

untouched_files as (
    {{ untouched_files('rejected') }}
),

all_lines as (
    select * from parsed
    {%- if not build_plan().is_whole %}
    union all
    select earlier.*
    from {{ this }} as earlier
    inner join untouched_files on earlier.source_file = untouched_files.source_file
    where earlier.line_number between untouched_files.first_line and untouched_files.last_line
    {%- endif %}
)

select * from all_lines
