{#- Hive takes no comment before ADD FILE. -#}
{%- set files = planned_files('parse') %}
{%- set statements, command = parser_session(files) if not var('files_are_parsed') else [[], ''] %}
{%- for statement in statements %}{{ statement }};
{% endfor -%}
-- One row per line of the files in load_plan, as the parser gives it. DuckDB has no TRANSFORM, and
-- runs the same parser in a pool of processes.
-- depends_on: {{ ref('referrer_sources') }}
with raw_lines as (
    {{ raw_lines(files) }}
)

{% if var('files_are_parsed') -%}
select {{ column_names() | join(', ') }} from raw_lines
{%- else -%}
select
    transform(raw_file, byte_offset, line)
    using '{{ command }}'
    as (
        {%- for column in table_columns() %}
        {{ column.name }} {{ column.data_type }}{{ ',' if not loop.last }}
        {%- endfor %}
    )
    row format delimited fields terminated by '\001' null defined as '\002'
from raw_lines
{%- endif %}
