{#- An ODS table's rows: its own, if their raw file is untouched by this run, and the new ones. -#}
{% macro kept_and_new_lines(outcome) -%}
{%- set keeps = has_earlier_rows() -%}
{%- set days = rebuilt_days() if outcome == 'request' else 'true' -%}
with {% if keeps -%}
untouched as (
    select ledger.*
    from {{ ref('load_files') }} as ledger
    left join {{ ref('load_plan') }} as planned on ledger.raw_file = planned.raw_file
    where planned.raw_file is null and ledger.outcome = '{{ outcome }}'
),

earlier as (
    select * from {{ this }} where {{ days }}
),

{% endif -%}
all_lines as (
    {%- if keeps %}
    select earlier.{{ model.columns | join(', earlier.') }}
    from earlier
    inner join untouched
        on earlier.source_file = untouched.source_file{{ ' and earlier.dt = untouched.dt' if outcome == 'request' }}
    where earlier.line_number between untouched.first_line and untouched.last_line
    union all
    {%- endif %}
    select {{ model.columns | join(', ') }}
    from {{ ref('load_batch') }}
    where outcome = '{{ outcome }}'
)

select * from all_lines
{%- endmacro %}


{#- False while an ODS table is being built afresh. -#}
{% macro has_earlier_rows() %}
    {% set state = read_state() if execute and flags.WHICH in ['run', 'build', 'retry'] else none %}
    {{ return(state is none or state.get(model.name) == state.get('load_plan')) }}
{% endmacro %}
