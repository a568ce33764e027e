{#- Runs the parser over the files in load_plan. This is the one step that differs by engine. -#}
{% materialization load_batch, default %}
    {{ return(carry_out(build_plan(), write_batch)) }}
{% endmaterialization %}


{#- The rows of load_plan with this task, as raw_file, file_location, file_bytes and line_count. -#}
{% macro planned_files(task) %}
    {% set plan = ref('load_plan') %}
    {% set query = 'select raw_file, file_location, file_bytes, line_count, task from ' ~ plan.render() %}
    {% set rows = remembered('planned', rows_of, query) if execute and table_state(plan) else [] %}
    {{ return(rows | selectattr(4, 'equalto', task) | list) }}
{% endmacro %}


{% macro parser_job() %}
    {% set sources = ref('referrer_sources') %}
    {{ return({
        'options': dict(settings_in('parser_defaults'), erasures=var('erasures'),
            sources=seed_rows(sources) | sort(attribute=0) if execute and load_cached_relation(sources) else []),
        'columns': column_names(),
    }) }}
{% endmacro %}


{% macro write_batch(plan, state) %}
    {% set table, files = declared_table(), planned_files('parse') %}
    {% if plan.is_whole or not table_state(this).is_emptied %}
        {% do adapter.dispatch('empty_table', 'hivetrail')(table, {}) %}
    {% endif %}
    {% if files %}
        {% set lines_read = adapter.dispatch('parse_files', 'hivetrail')(table, files) %}
        {% set lines_in = lines_read if none in files | map(attribute=3) else files | sum(attribute=3) %}
        {% set lines_out = rows_of('select count(*) from %s where outcome is not null' % this)[0][0] %}
        {#- Hive does not always notice that a script has died. #}
        {% do stop('The parser was given %d lines and accounted for %d.' % (lines_in, lines_out)) if lines_out != lines_in %}
    {% endif %}
    {% for name, outcome in [['ods_requests', 'request'], ['ods_rejects', 'rejected']] %}
        {% if planned_files('keep') and load_cached_relation(later_table(name)) %}
            {% do adapter.dispatch('add_rows', 'hivetrail')(table, rows_of_gone_files(later_table(name), outcome)) %}
        {% endif %}
    {% endfor %}
    {% do state.update(is_emptied=false) %}
    {% do adapter.dispatch('write_state', 'hivetrail')(table, state) %}
{% endmacro %}


{#- A file that is gone cannot be parsed again, so its rows in the ODS stand in for the parser's. -#}
{% macro rows_of_gone_files(ods, outcome) %}
    {%- set held = adapter.dispatch('columns_of', 'hivetrail')('select * from ' ~ ods) %}
    {%- set moment = 'case when has_time then %s else requested_at end' % site_time('epoch_ms') %}
    {%- set changed = {'raw_file': 'gone.raw_file', 'outcome': literal(outcome)} %}
    {%- do changed.update(requested_at=moment, dt='substr(cast(%s as string), 1, 10)' % moment) if 'dt' in held -%}
    select
        {%- for column in table_columns() %}
        cast({{ changed.get(column.name) or ('kept.' ~ column.name if column.name in held else 'null') }}
            as {{ column.data_type }}) as {{ column.name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ ods }} as kept
    inner join (
        select ledger.raw_file, source_file, min(first_line) as first_line, max(last_line) as last_line
        from {{ later_table('load_files') }} as ledger
        inner join {{ ref('load_plan') }} as planned on ledger.raw_file = planned.raw_file and planned.task = 'keep'
        group by ledger.raw_file, source_file
    ) as gone on kept.source_file = gone.source_file
    where kept.line_number between gone.first_line and gone.last_line
{% endmacro %}


{% macro site_time(epoch_ms) %}
    {% set offset = modules.re.fullmatch('(?:UTC|GMT)?([+-])(\\d\\d?)(?::?([0-5]\\d))?', var('timezone') | string) %}
    {% set seconds = '(%s div 1000 %s %d)' % (epoch_ms, offset[1], offset[2] | int * 3600 + (offset[3] or 0) | int * 60)
        if offset else '(%s div 1000)' % epoch_ms %}
    {#- Hive's from_unixtime follows the server's zone, and DuckDB takes no number for a time. #}
    {{ return('from_utc_timestamp(%s, %s)' % (
        seconds ~ ' * 1000' if target.type == 'hive' else 'from_unixtime(%s)' % seconds, literal('UTC' if offset else var('timezone')))) }}
{% endmacro %}


{#- A table that is made from the batch can be started afresh only if the batch has every file. -#}
{% macro check_batch(plan) %}
    {% if model.name not in ['load_plan', 'load_batch'] and (table_state(ref('load_batch')).is_emptied
        or plan.is_whole and not table_state(ref('load_plan')).is_whole) %}
        {% do stop('%s is missing or out of step with load_plan; run all of the ods folder, which builds it again.' % model.name) %}
    {% endif %}
{% endmacro %}


{#- After a run: once the batch has been taken in, its copy of the lines can go. -#}
{% macro finish_run(results) %}
    {% if execute and not flags.EMPTY and results | selectattr('node.name', 'in', ['load_files', 'ods_requests', 'ods_rejects']) | list %}
        {% set batch, behind = table_state(later_table('load_batch')), [] %}
        {% for name in ['load_days', 'load_files', 'ods_requests', 'ods_rejects'] if table_state(later_table(name)).place != batch.place %}
            {% do behind.append(name) %}
        {% endfor %}
        {% if batch and not batch.is_emptied and not behind %}
            {% do adapter.dispatch('empty_table', 'hivetrail')(
                declared_table(graph.nodes['model.hivetrail.load_batch']), dict(batch, is_emptied=true)) %}
        {% endif %}
    {% endif %}
    {% do ask_plugin('finish_run') if execute and target.type == 'duckdb' %}
    {{ return('') }}
{% endmacro %}
