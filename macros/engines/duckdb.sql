{#- The same HiveQL on DuckDB. hivetrail.duck.plugin translates whatever hql() has marked. -#}

{#- The mark gives a length rather than an end, so no text inside it can pass for a mark. -#}
{% macro hql(sql) %}
    {% set text = sql | trim %}
    {{ return('/*hql %d*/%s\n' % (text | length, text) if target.type == 'duckdb' else text) }}
{% endmacro %}


{% macro duckdb_text(value) %}
    {{ return("'%s'" % value.replace("'", "''").replace('/*', '/ *')) }}
{% endmacro %}


{% macro duckdb_columns(columns) -%}
    {%- for column in columns -%}
        "{{ column.name }}" {{ column.data_type }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{% macro duckdb__create_described_table(partition) %}
    {% set declaration %}
        create or replace table {{ this }} ({{ duckdb_columns(model.columns.values()) }});
        comment on table {{ this }} is {{ duckdb_text(comment_text(model)) }};
        {% for column in model.columns.values() %}
            comment on column {{ this }}."{{ column.name }}" is {{ duckdb_text(comment_text(column)) }};
        {% endfor %}
    {% endset %}
    {% do run_query(declaration) %}
{% endmacro %}


{% macro duckdb__write_rows(ctes, result, partition, condition, days, state) %}
    {% set query = hql('%sselect %s from %s where %s' % (ctes, model.columns | join(', '), result, condition or 'true')) %}
    {% call statement('main') %}
        {% if model.config.meta.pending and model.name in state and state[model.name] == state.load_plan %}
            {#- It reads the rows that it replaces. #}
            create temporary table fresh as {{ query }};
            delete from {{ this }} where {{ condition or 'true' }};
            insert into {{ this }} from fresh;
            drop table fresh
        {% else %}
            delete from {{ this }} where {{ condition or 'true' }};
            insert into {{ this }} {{ query }}
        {% endif %}
    {% endcall %}
{% endmacro %}


{% macro duckdb__list_folder(folder) %}
    {% set files = {} %}
    {% for name, size in run_query('select filename, size from read_blob(%s)' % hql(literal(folder ~ '/**'))) %}
        {% do files.update({name: [size | int, none]}) %}
    {% endfor %}
    {{ return(files) }}
{% endmacro %}


{#- The plugin runs the parser in a pool of processes, and makes load_batch a view of its output. -#}
{% macro duckdb__parse_files(sql, files, options, state) %}
    {% set job = {'files': files | map(attribute='raw_file') | list, 'options': options} %}
    {% set counted = run_query('/*parse*/' ~ tojson(job))[0][0] %}
    {% set counts = files | map(attribute='line_count') | list %}
    {{ return(counted if none in counts else counts | sum) }}
{% endmacro %}


{% macro duckdb__empty_batch() %}
    {% do duckdb__parse_files(none, [], none, none) %}
{% endmacro %}


{#- A site's own models, tests and `dbt show`. -#}

{% macro duckdb__create_table_as(temporary, relation, compiled_code, language='sql', partitioned_by=none, sorted_by=none, table_options=none) -%}
    create {{ 'temporary' if temporary }} table {{ relation.include(database=not temporary, schema=not temporary) }}
    as {{ hql(compiled_code) }};
{%- endmacro %}


{% macro duckdb__create_view_as(relation, sql) -%}
    create view {{ relation }} as {{ hql(sql) }};
{%- endmacro %}


{% macro duckdb__get_test_sql(main_sql, fail_calc, warn_if, error_if, limit) -%}
    {{ dbt.default__get_test_sql(hql(main_sql), fail_calc, warn_if, error_if, limit) }}
{%- endmacro %}


{% macro duckdb__get_unit_test_sql(main_sql, expected_fixture_sql, expected_column_names) -%}
    {{ unit_test_query(hql(main_sql), expected_fixture_sql, expected_column_names) }}
{%- endmacro %}


{% macro duckdb__get_limit_sql(sql, limit) -%}
    {{ dbt.default__get_limit_sql(hql(sql), limit) }}
{%- endmacro %}
