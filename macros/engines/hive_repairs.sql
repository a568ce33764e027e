{#- Repairs to dbt-hive 1.11. -#}

{#- Unit tests look for this table under its schema, which dbt-hive leaves off. -#}
{% macro create_temporary_view(relation, sql) -%}
    create temporary table {{ relation }} as {{ sql }}
{%- endmacro %}


{#- Hive takes no alias that starts with an underscore. -#}
{% macro hive__get_empty_subquery_sql(select_sql, select_sql_header=none) -%}
    select * from ({{ select_sql }}) as no_rows limit 0
{%- endmacro %}


{% macro unit_test_query(main_sql, expected_sql, columns) -%}
    select {{ columns | join(', ') }}, 'actual' as actual_or_expected from ({{ main_sql }}) as actual_rows
    union all
    select {{ columns | join(', ') }}, 'expected' as actual_or_expected from ({{ expected_sql }}) as expected_rows
{%- endmacro %}


{% macro hive__get_unit_test_sql(main_sql, expected_fixture_sql, expected_column_names) -%}
    {{ hivetrail.unit_test_query(main_sql, expected_fixture_sql, expected_column_names) }}
{%- endmacro %}


{% macro hive__escape_single_quotes(expression) -%}
    {{ hivetrail.literal(expression)[1:-1] }}
{%- endmacro %}
