-- One row per readable line: those just parsed, and on the same days those of earlier loads.
-- It is the last step of a load, so selecting it with its parents finishes one.
-- Parsed rows must pass through unchanged: DuckDB takes over the batch's large files as they are.
-- depends_on: {{ ref('ods_rejects') }}
with parsed as (
    select {{ column_names() | join(', ') }}
    from {{ ref('load_batch') }}
    where outcome = 'request'
),

untouched_files as (
    {{ untouched_files('request') }} and {{ rebuilt_days() }}
),

all_lines as (
    select * from parsed
    {%- if not build_plan().is_whole %}
    union all
    select earlier.{{ column_names() | join(', earlier.') }}
    from (select * from {{ this }} where {{ rebuilt_days() }}) as earlier
    inner join untouched_files
        on earlier.source_file = untouched_files.source_file and earlier.dt = untouched_files.dt
    where earlier.line_number between untouched_files.first_line and untouched_files.last_line
    {%- endif %}
)

select * from all_lines
