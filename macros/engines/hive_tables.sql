{#- How tables are declared and written on Hive. A `table` is what declared_table returns. -#}

{% macro hive__has_light_views() %}{{ return(false) }}{% endmacro %}
{% macro hive__dialect_version() %}{{ return('') }}{% endmacro %}


{#- `names` are the columns whose descriptions have changed, and empty text is the table's own. -#}
{% macro hive__write_comments(table, names) %}
    {% if model.config.meta.is_view %}
        {{ return(hive_create_view(table, sql)) }}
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
        tblproperties ({{ hive_ownership() }}, 'parquet.compression' = 'SNAPPY'
            {{- ", 'hivetrail' = " ~ literal(tojson(state)) if keeps_own_state(table.name) }})
    {%- endset %}
    {% do run_query(declaration) %}
{% endmacro %}


{#- Only for tables that hold nothing between loads. -#}
{% macro hive__empty_table(table, state) %}
    {% do run_query('drop table if exists ' ~ table.name) %}
    {% do hive_create_table(table, state) %}
{% endmacro %}


{% macro hive__build_table(table, query, state) %}
    {% set is_there, has_own_state = load_cached_relation(this), keeps_own_state(table.name) %}
    {#- A renamed external table keeps its folder, so each one that is built aside needs a new name. #}
    {% set aside = dict(table, name=table.name ~ '__next_' ~ invocation_id[:8] if is_there else table.name) %}
    {% do forget_state(table) if not is_there %}
    {% do hive_create_table(aside, {} if query else state) %}
    {% do insert_rows(aside, query, none, none) if query %}
    {% do hive__write_state(aside, state) if query and has_own_state %}
    {% if is_there %}
        {% do forget_state(table) %}
        {#- Should the run die between these two, the next one does the second: see hive_checks.sql. #}
        {% do run_query('drop table ' ~ table.name) %}
        {% do run_query('alter table %s rename to %s' % (aside.name, table.name)) %}
    {% endif %}
    {% do hive__write_state(table, state) if not has_own_state %}
{% endmacro %}


{#- So that a run which dies leaves no table with the state of the one before it. -#}
{% macro forget_state(table) %}
    {% do hive__write_state(table, {}) if not keeps_own_state(table.name) and hive__read_state(this) %}
{% endmacro %}


{% macro hive__build_view(table, query, state) %}
    {% do forget_state(table) %}
    {% do run_query('drop table ' ~ table.name) if load_cached_relation(this).is_table %}
    {% do hive_create_view(table, query) %}
    {% do hive__write_state(table, state) %}
{% endmacro %}


{% macro hive_create_view(table, query) %}
    {% set steps, rows = split_query(query) %}
    {% set declaration -%}
        create or replace view {{ table.name }} (
            {%- for name, type, comment in table.columns %}`{{ name }}` comment {{ literal(comment) }}{{ ', ' if not loop.last }}{% endfor -%}
        ) comment {{ literal(table.comment) }}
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
    {% do insert_rows(table, query, condition, partitions) %}
    {% do hive__write_state(table, state, true) %}
{% endmacro %}


{#- `partitions` are those that the rows replace. One of them that now has no rows must be emptied. -#}
{% macro insert_rows(table, query, condition, partitions) %}
    {% set steps, rows = split_query(query) %}
    {% set meta, partition = model.config.meta, table.partition %}
    {#- A site's own dimension may be named by a word that Hive reserves. #}
    {% set values = '`%s`' % table.columns | map('first') | reject('equalto', partition) | join('`, `') %}
    {% set columns = values ~ (', ' ~ partition if partition else '') %}
    {% set source -%}
        {{ steps }}from (
            select {{ columns }} from {{ rows }}{{ ' where ' ~ condition if condition }}
            {#- Written directly, each side of a union would get a subfolder, which readers other than Tez miss. #}
            {{ 'distribute by ' ~ meta.spread if meta.spread and 'union all' in query }}
        ) as fresh
    {%- endset %}
    {#- Hive 4 empties a named partition that gets no rows. Hive 3 on Tez may leave it as it was. #}
    {% if partitions and partitions | length <= 4 and not (meta.is_load or meta.days_from) and hive_version() >= 4 %}
        {% set statement -%}
            {{ source }}
            {%- for day in partitions %}
            insert overwrite table {{ table.name }} partition ({{ partition }} = '{{ day }}') select {{ values }} where {{ partition }} = '{{ day }}'
            {%- endfor %}
        {%- endset %}
        {% do hive_session(statement) %}
        {% do run_query(statement) %}
    {% else %}
        {% set days = partitions if condition else changed_days(ref('hivetrail', 'load_days')) if partition else [] %}
        {#- A seed's rows may be for days that have no lines. #}
        {% set seeded = seed_rows(ref(meta.days_from)) | map('first') | unique | list if meta.days_from else [] %}
        {% do hive_session(query, days | length + seeded | length, not condition) %}
        {% set statement = '%s\ninsert overwrite table %s%s select %s'
            % (source, table.name, ' partition (%s)' % partition if partition else '', columns) %}
        {% do overwrite_and_drop(table, statement, partitions) if partitions else run_query(statement) %}
    {% endif %}
{% endmacro %}


{#- An overwrite of whichever days have rows leaves the others alone. So the same pass notes which days
    it wrote, and the others are dropped afterwards: readers never miss a day. -#}
{% macro overwrite_and_drop(table, statement, partitions) %}
    {% set written = this.schema ~ '.load_written_days' %}
    {% if not load_cached_relation(this.incorporate(path={'identifier': 'load_written_days'})) %}
        {% do remembered(written, run_query, 'create external table if not exists %s (written_day string, run string) partitioned by (model string) tblproperties (%s)'
            % (written, hive_ownership())) %}
    {% endif %}
    {% do run_query("%s\ninsert overwrite table %s partition (model = '%s') select distinct %s, '%s'"
        % (statement, written, model.name, table.partition, invocation_id)) %}
    {% set kept = rows_of("select written_day, run from %s where model = '%s'" % (written, model.name)) %}
    {% for some in partitions | reject('in', kept | selectattr(1, 'equalto', invocation_id) | map('first') | list) | batch(100) %}
        {% do run_query("alter table %s drop if exists partition (%s = '%s')" % (
            table.name, table.partition, some | join("'), partition (%s = '" % table.partition))) %}
    {% endfor %}
{% endmacro %}
