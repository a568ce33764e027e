{#- An ODS table's rows: its own, if their raw file is untouched by this run, and the new ones. -#}
{% macro kept_and_new_lines(outcome) -%}
{%- set days = rebuilt_days() if outcome == 'request' else 'true' -%}
with untouched as (
    select ledger.*
    from {{ ref('load_files') }} as ledger
    left join {{ ref('load_plan') }} as planned on ledger.raw_file = planned.raw_file
    where planned.raw_file is null and ledger.outcome = '{{ outcome }}'
),

earlier as (
    select * from {{ this }} where {{ days }}
),

all_lines as (
    select earlier.{{ model.columns | join(', earlier.') }}
    from earlier
    inner join untouched
        on earlier.source_file = untouched.source_file{{ ' and earlier.dt = untouched.dt' if outcome == 'request' }}
    where earlier.line_number between untouched.first_line and untouched.last_line
    union all
    select {{ model.columns | join(', ') }}
    from {{ ref('load_batch') }}
    where outcome = '{{ outcome }}'
)

select * from all_lines
{%- endmacro %}
