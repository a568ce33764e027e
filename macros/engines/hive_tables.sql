{#- How tables are declared and written on Hive. A `table` is what declared_table returns. -#}

{% macro hive__dialect_version() %}{{ return('') }}{% endmacro %}


{% macro hive__read_state(relation) %}
    {% set found = rows_of('show tblproperties ' ~ relation.render()) | selectattr(0, 'equalto', 'hivetrail') | list %}
    {{ return(fromjson(found[0][1]) if found else {}) }}
{% endmacro %}


{% macro hive__write_state(table, state) %}
    {% do run_query("alter %s %s set tblproperties ('hivetrail' = %s)" % (
        'view' if model.config.meta.is_view else 'table', table.name, literal(tojson(state)))) %}
{% endmacro %}


{#- `names` are the columns whose descriptions have changed, and empty text is the table's own. -#}
{% macro hive__write_comments(table, names) %}
    {% if model.config.meta.is_view %}
        {{ return(hive__build_view(table, sql, hive__read_state(this))) }}
    {% endif %}
    {% do run_query("alter table %s set tblproperties ('comment' = %s)" % (table.name, literal(table.comment))) if '' in names %}
    {% for column in table.columns if column[0] in names %}
        {% set change = 'partition column (%s)' if column[0] == table.partition else 'change `' ~ column[0] ~ '` %s' %}
        {% do run_query('alter table %s %s' % (table.name, change % hive_columns([column]))) %}
    {% endfor %}
{% endmacro %}


{% macro hive_columns(columns) -%}
    {%- for name, type, comment in columns %}`{{ name }}` {{ type }} comment {{ literal(comment) }}{{ ', ' if not loop.last }}{% endfor -%}
{%- endmacro %}


{#- A cluster may make managed tables transactional, and those keep overwritten rows in old folders.
    An external table does not, and with `purge` its files still go when it or a partition is dropped. -#}
{% macro hive_ownership() -%}
    'external.table.purge' = 'true', 'discover.partitions' = 'false'
{%- endmacro %}


{#- Fails if the table is there, whatever a listing has said. -#}
{% macro hive_create_table(table, state) %}
    {% set declaration -%}
        create external table {{ table.name }} ({{ hive_columns(table.columns | rejectattr(0, 'equalto', table.partition)) }})
        comment {{ literal(table.comment) }}
        {% if table.partition %}partitioned by ({{ hive_columns(table.columns | selectattr(0, 'equalto', table.partition)) }}){% endif %}
        stored as parquet
        tblproperties ({{ hive_ownership() }}, 'parquet.compression' = 'SNAPPY', 'hivetrail' = {{ literal(tojson(state)) }})
    {%- endset %}
    {% do run_query(declaration) %}
{% endmacro %}


{#- Only for tables that hold nothing between loads. -#}
{% macro hive__empty_table(table, state) %}
    {% do run_query('drop table if exists ' ~ table.name) %}
    {% do hive_create_table(table, state) %}
{% endmacro %}


{% macro hive__build_table(table, query, state) %}
    {% set is_there = load_cached_relation(this) %}
    {#- A renamed external table keeps its folder, so each one that is built aside needs a new name. #}
    {% set aside = dict(table, name=table.name ~ '__next_' ~ invocation_id[:8] if is_there else table.name) %}
    {% do hive_create_table(aside, {} if query else state) %}
    {% do hive__replace_rows(aside, query, none, none, state) if query %}
    {% if is_there %}
        {#- Should the run die between these two, the next one does the second: see hive_checks.sql. #}
        {% do run_query('drop table ' ~ table.name) %}
        {% do run_query('alter table %s rename to %s' % (aside.name, table.name)) %}
    {% endif %}
{% endmacro %}


{% macro hive__build_view(table, query, state) %}
    {% do run_query('drop table ' ~ table.name) if load_cached_relation(this).is_table %}
    {% set steps, rows = split_query(query) %}
    {% set declaration -%}
        create or replace view {{ table.name }} (
            {%- for name, type, comment in table.columns %}`{{ name }}` comment {{ literal(comment) }}{{ ', ' if not loop.last }}{% endfor -%}
        ) comment {{ literal(table.comment) }} tblproperties ('hivetrail' = {{ literal(tojson(state)) }})
        as {{ steps }} select {{ table.columns | map('first') | join(', ') }} from {{ rows }}
    {%- endset %}
    {% do run_query(declaration) %}
{% endmacro %}


{#- Hive wants a query's WITH before INSERT. Returns that clause, and what to select the rows from. -#}
{% macro split_query(query) %}
    {% set parts = modules.re.fullmatch('(?si)(.*\\)[ \\t]*\\n(?:\\s|--[^\\n]*\\n)*)(select\\b.*)', query) %}
    {{ return([parts[1] if parts else '', '(\n%s\n) as model_rows' % (parts[2] if parts else query)]) }}
{% endmacro %}


{% macro hive__columns_of(query) %}
    {% set steps, rows = split_query(query) %}
    {#- A stock server puts the table's name before each column's. #}
    {{ return(run_query('%sselect * from %s limit 0' % (steps, rows)).column_names | map('replace', 'model_rows.', '') | list) }}
{% endmacro %}


{% macro hive__add_rows(table, query) %}
    {% do hive_session(query) %}
    {% do run_query('insert into table %s %s' % (table.name, query)) %}
{% endmacro %}


{% macro hive__replace_rows(table, query, condition, partitions, state) %}
    {% set steps, rows = split_query(query) %}
    {% set partition, spread = table.partition, model.config.meta.get('spread') %}
    {% set columns = (table.columns | map('first') | reject('equalto', partition) | list + ([partition] if partition else [])) | join(', ') %}
    {% set written = this.schema ~ '.load_written_days' %}
    {% if partition and not load_cached_relation(this.incorporate(path={'identifier': 'load_written_days'})) %}
        {% do remembered(written, run_query, 'create external table if not exists %s (written_day string, run string) partitioned by (model string) tblproperties (%s)'
            % (written, hive_ownership())) %}
    {% endif %}
    {% set days = partitions if condition else changed_days(ref('hivetrail', 'load_days')) if partition else [] %}
    {#- A seed's rows may be for days that have no lines. #}
    {% set seeded = seed_rows(ref(model.config.meta.days_from)) | map('first') | unique | list if model.config.meta.days_from else [] %}
    {% do hive_session(query, days | length + seeded | length, not condition) %}
    {% set statement -%}
        {{ steps }}from (
            select {{ columns }} from {{ rows }}{{ ' where ' ~ condition if condition }}
            {#- Written directly, each side of a union would get a subfolder, which readers other than Tez miss. #}
            {{ 'distribute by ' ~ spread if spread and 'union all' in query }}
        ) as fresh
        insert overwrite table {{ table.name }}{{ ' partition (%s)' % partition if partition }} select {{ columns }}
        {#- An overwrite leaves alone a day that now has no rows. So the same pass notes which days it
            wrote, and the others are dropped afterwards: readers never miss a day. #}
        {% if partitions %}
        insert overwrite table {{ written }} partition (model = '{{ model.name }}') select distinct {{ partition }}, '{{ invocation_id }}'
        {% endif %}
    {%- endset %}
    {% do run_query(statement) %}
    {% set kept = rows_of("select written_day, run from %s where model = '%s'" % (written, model.name)) if partitions else [] %}
    {% for some in (partitions or []) | reject('in', kept | selectattr(1, 'equalto', invocation_id) | map('first') | list) | batch(100) %}
        {% do run_query("alter table %s drop if exists partition (%s = '%s')" % (
            table.name, partition, some | join("'), partition (%s = '" % partition))) %}
    {% endfor %}
    {% do hive__write_state(table, state) %}
{% endmacro %}
