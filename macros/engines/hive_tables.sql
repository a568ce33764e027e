{#- How tables are declared and written on Hive. -#}

{% macro hive_version() %}
    {{ return('v' ~ run_query('select version()')[0][0].split('.')[0] if target.type == 'hive' else '') }}
{% endmacro %}


{#- dbt opens a session for each model, so each sets these again. -#}
{% macro hive_session(state, many_days=false) %}
    {#- The first three and the anti join avoid wrong results that Hive is known to give. #}
    {% set settings = {
        'hive.compute.query.using.stats': 'false',
        'hive.vectorized.execution.ptf.enabled': 'false',
        'hive.optimize.cte.materialize.threshold': -1,
        'hive.exec.dynamic.partition.mode': 'nonstrict',
        'hive.exec.max.dynamic.partitions': 20000,
        'hive.exec.max.dynamic.partitions.pernode': 20000,
    } %}
    {#- Sorting by day is twice as slow, but without it a task holds a Parquet writer for each. #}
    {% if state.get('hive_version') == 'v3' %}
        {% do settings.update({'hive.optimize.sort.dynamic.partition': many_days | lower}) %}
    {% else %}
        {% do settings.update({
            'hive.auto.convert.anti.join': 'false',
            'hive.optimize.sort.dynamic.partition.threshold': 1 if many_days else -1,
        }) %}
    {% endif %}
    {% for name, value in settings.items() %}
        {% do run_query('set %s=%s' % (name, value)) %}
    {% endfor %}
{% endmacro %}


{% macro hive_columns(columns) -%}
    {%- for column in columns %}
        `{{ column.name }}` {{ column.data_type }} comment {{ literal(comment_text(column)) }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{% macro hive__create_described_table(partition) %}
    {% do run_query('drop table if exists ' ~ this) %}
    {% set declaration -%}
        create table {{ this }} ({{ hive_columns(model.columns.values() | rejectattr('name', 'equalto', partition) | list) }})
        comment {{ literal(comment_text(model)) }}
        {% if partition %}partitioned by ({{ hive_columns([model.columns[partition]]) }}){% endif %}
        stored as parquet
        tblproperties ('parquet.compression' = 'SNAPPY')
    {%- endset %}
    {% do run_query(declaration) %}
{% endmacro %}


{% macro hive__write_rows(ctes, result, partition, condition, days, state) %}
    {% set columns = (model.columns | reject('equalto', partition) | list + ([partition] if partition else [])) | join(', ') %}
    {% set overwrite = 'insert overwrite table %s%s select %s' % (this, ' partition (%s)' % partition if partition else '', columns) %}
    {#- Written directly, each side of a UNION would get a subfolder, which readers other than Tez miss. #}
    {% set spread = ' distribute by source_file, %s div 1000000' % ('line_number' if 'line_number' in model.columns else 'first_line')
        if model.config.meta.pending and 'union all' in ctes else '' %}
    {% set existing = [] %}
    {% if condition %}
        {% for name in first_column('show partitions ' ~ this) %}
            {% set day = name.partition('=')[2] %}
            {% if day == undated() or is_among(day, days) %}
                {% do existing.append(day) %}
            {% endif %}
        {% endfor %}
    {% endif %}
    {% do hive_session(state, partition and day_count(days) > 40) %}

    {% if not existing %}
        {% call statement('main') -%}
            {{ ctes }}{{ overwrite }} from {{ result }}{{ ' where ' ~ condition if condition }}{{ spread }}
        {%- endcall %}
    {% else %}
        {#- An overwrite leaves alone a day that now has no rows. So the same pass notes which days
            it wrote, and the others are dropped afterwards: readers never miss a day. #}
        {% set written = this ~ '__written' %}
        {% do run_query('create temporary table %s (written_day string) stored as textfile' % written) %}
        {% call statement('main') -%}
            {{ ctes }}from (select {{ columns }} from {{ result }} where {{ condition }}{{ spread }}) as fresh
            {{ overwrite }}
            insert overwrite table {{ written }} select distinct {{ partition }}
        {%- endcall %}
        {% for some in existing | reject('in', first_column('select * from ' ~ written)) | batch(100) %}
            {% set removal -%}
                alter table {{ this }} drop if exists
                {%- for day in some %} partition ({{ partition }} = '{{ day }}'){{ ',' if not loop.last }}{% endfor %}
            {%- endset %}
            {% do run_query(removal) %}
        {% endfor %}
        {% do run_query('drop table ' ~ written) %}
    {% endif %}
{% endmacro %}


{#- How many days a write may touch: those given, or all that have lines. -#}
{% macro day_count(days) %}
    {% if days is none %}
        {{ return(first_column('select dt from ' ~ own_table('load_files')) | unique | list | length) }}
    {% endif %}
    {{ return(days | sum(attribute=1) - days | sum(attribute=0) + days | length) }}
{% endmacro %}
