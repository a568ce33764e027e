{#- The same HiveQL on DuckDB. hivetrail.engines.duckdb.plugin translates whatever hql() has marked,
    and keeps the tables as Parquet. -#}

{#- The mark gives a length rather than an end, so no text inside it can pass for a mark. -#}
{% macro hql(sql) %}
    {% set text = sql | trim %}
    {{ return('/*hql %d*/%s\n' % (text | length, text) if target.type == 'duckdb' else text) }}
{% endmacro %}


{#- Calls a method of the plugin's Requests. -#}
{% macro ask_plugin(method) %}
    {{ return(fromjson(run_query('/*plugin*/' ~ tojson([method] + varargs | list))[0][0]).answer) }}
{% endmacro %}


{% macro duckdb__has_light_views() %}{{ return(true) }}{% endmacro %}
{% macro duckdb__dialect_version() %}{{ return(remembered('dialect', ask_plugin, 'dialect_version')) }}{% endmacro %}
{% macro duckdb__read_state(relation) %}{{ return(ask_plugin('state', relation.schema ~ '.' ~ relation.identifier)) }}{% endmacro %}
{% macro duckdb__write_state(table, state, can_wait=false) %}{% do ask_plugin('describe', table, state) %}{% endmacro %}
{% macro duckdb__write_comments(table, names) %}{% endmacro %}
{% macro duckdb__columns_of(query) %}{{ return(ask_plugin('columns_of', query)) }}{% endmacro %}
{% macro duckdb__build_view(table, query, state) %}{% do ask_plugin('build_view', table, query, state) %}{% endmacro %}
{% macro duckdb__empty_table(table, state) %}{% do ask_plugin('build_table', table, state) %}{% endmacro %}
{% macro duckdb__add_rows(table, query) %}{% do ask_plugin('add_rows', table, query) %}{% endmacro %}
{% macro duckdb__list_folder(folder) %}{{ return(ask_plugin('list_folder', folder)) }}{% endmacro %}
{% macro duckdb__prepare_for(query) %}{% endmacro %}
{% macro duckdb__finish_run() %}{% do ask_plugin('finish_run') %}{% endmacro %}
{% macro duckdb__check_table(relation) %}{% endmacro %}
{% macro duckdb__prove_missing(relation) %}{% endmacro %}
{% macro duckdb__declare_input(locations) %}{% endmacro %}


{% macro duckdb__build_table(table, query, state) %}
    {% do ask_plugin('build_table', table, state, in_parts(table, query, 'true', none) if query else none, none, adopted_table()) %}
{% endmacro %}


{% macro duckdb__replace_rows(table, query, condition, partitions, state) %}
    {% if condition %}
        {% set stretches = [[undated()] * 2] if model.config.meta.has_undated else [] %}
        {% for first, last in build_plan().days %}
            {% do stretches.append([day_text(first), day_text(last)]) %}
        {% endfor %}
        {% do ask_plugin('build_table', table, state, in_parts(table, query, condition, stretches), stretches, adopted_table()) %}
    {% else %}
        {% do duckdb__build_table(table, query, state) %}
    {% endif %}
{% endmacro %}


{#- Small sorts are quicker, and so is writing one day at a time. So a long build of a model with `meta.part_days`
    is run for each of several stretches, as if only those days had changed. -#}
{% macro in_parts(table, query, condition, stretches) %}
    {% set fewest, plan = model.config.meta.get('part_days'), remembered('plan of ' ~ model.unique_id) %}
    {% set parts = remembered('parts %s %s' % (stretches, fewest), ask_plugin, 'plan_parts', table.name, stretches, fewest)
        if fewest else [] %}
    {% if parts | length < 2 %}
        {{ return([query, condition, []]) }}
    {% endif %}
    {% do plan.update(is_in_parts=true) %}
    {% set work = [render(model.raw_code), '%s and dt between $first_day and $last_day' % condition, parts] %}
    {% do plan.update(is_in_parts=false) %}
    {{ return(work) }}
{% endmacro %}


{% macro adopted_table() %}
    {% set name = model.config.meta.get('adopts') %}
    {{ return(ref(name).schema ~ '.' ~ ref(name).identifier if name else none) }}
{% endmacro %}


{#- DuckDB has no TRANSFORM, so the plugin runs the parser in a pool of processes. -#}
{% macro duckdb__parse_files(table, files) %}
    {{ return(ask_plugin('parse', table, files | map('first') | list, parser_job().options)) }}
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
