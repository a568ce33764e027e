{#- Our seeds are loaded only when they have changed. The adapters' own loaders differ on empty cells,
    and dbt-hive's breaks a cell at a semicolon. Other seeds are left to those loaders. -#}
{% macro load_seed(stock_loader) %}
    {% if not model.config.meta.is_hivetrails %}
        {{ return(stock_loader()) }}
    {% endif %}
    {% do hivetrail.check_table(this) %}
    {% set table, cells = hivetrail.declared_table(), load_agate_table() %}
    {% set rows = cells.select(hivetrail.column_names()).rows | map('list') | list %}
    {% do store_result('agate_table', response='OK', agate_table=cells) %}
    {% set state = {'fingerprint': hivetrail.fingerprint_of([rows, table])} %}
    {% if hivetrail.table_state(this) != state and not (flags.EMPTY and load_cached_relation(this)) %}
        {% do adapter.dispatch('build_table', 'hivetrail')(table, hivetrail.select_rows(rows, table.columns), state) %}
    {% endif %}
    {% call noop_statement('main', rows | length ~ ' rows') %}{% endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmacro %}


{% materialization seed, adapter='hive' %}
    {{ return(hivetrail.load_seed(dbt.materialization_seed_hive)) }}
{% endmaterialization %}


{% materialization seed, adapter='duckdb' %}
    {{ return(hivetrail.load_seed(dbt.materialization_seed_default)) }}
{% endmaterialization %}
