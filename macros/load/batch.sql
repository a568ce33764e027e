{#- Runs the parser over the files in load_plan. This is the one step that differs by engine. -#}
{% materialization load_batch, default %}
    {{ return(hivetrail.carry_out(hivetrail.build_plan(), hivetrail.write_batch)) }}
{% endmaterialization %}


{#- The rows of load_plan with this task, as raw_file, file_location, file_bytes and line_count. -#}
{% macro planned_files(task) %}
    {% set plan = ref('load_plan') %}
    {% set query = 'select raw_file, file_location, file_bytes, line_count, task from ' ~ plan.render() %}
    {% set rows = hivetrail.remembered('planned', hivetrail.rows_of, query) if execute and hivetrail.table_state(plan) else [] %}
    {{ return(rows | selectattr(4, 'equalto', task) | list) }}
{% endmacro %}


{% macro parser_job() %}
    {% set sources = ref('referrer_sources') %}
    {{ return({
        'options': dict(hivetrail.settings_in('parser_defaults'), erasures=var('erasures'), click_ids=var('click_ids'),
            sources=hivetrail.seed_rows(sources) | sort(attribute=0) if execute and load_cached_relation(sources) else []),
        'columns': hivetrail.column_names(),
    }) }}
{% endmacro %}


{% macro write_batch(plan, state) %}
    {% set table, files = hivetrail.declared_table(), hivetrail.planned_files('parse') %}
    {% if plan.is_whole or not hivetrail.table_state(this).is_emptied %}
        {% do adapter.dispatch('empty_table', 'hivetrail')(table, {}) %}
    {% endif %}
    {% if files %}
        {% set lines_read = adapter.dispatch('parse_files', 'hivetrail')(table, files) %}
        {% set lines_in = lines_read if none in files | map(attribute=3) else files | sum(attribute=3) %}
        {% set lines_out = hivetrail.rows_of('select count(*) from %s where outcome is not null' % this)[0][0] %}
        {#- Hive does not always notice that a script has died. #}
        {% do hivetrail.stop('The parser was given %d lines and accounted for %d.' % (lines_in, lines_out)) if lines_out != lines_in %}
    {% endif %}
    {% do hivetrail.add_earlier_rows(table, 'keep') if hivetrail.planned_files('keep') %}
    {% do hivetrail.expire_batch(table) if var('keep_personal_days') %}
    {% do state.update(is_emptied=false) %}
    {% do adapter.dispatch('write_state', 'hivetrail')(table, state) %}
{% endmacro %}


{#- A table that is made from the batch can be started afresh only if the batch has every file. -#}
{% macro check_batch(plan) %}
    {% if model.name not in ['load_plan', 'load_batch'] and (hivetrail.table_state(ref('load_batch')).is_emptied
        or plan.is_whole and not hivetrail.table_state(ref('load_plan')).is_whole) %}
        {% do hivetrail.stop('%s is missing or out of step with load_plan; run all of the ods folder, which builds it again.' % model.name) %}
    {% endif %}
{% endmacro %}


{#- After a run: once the batch has been taken in, its copy of the lines can go. -#}
{% macro after_run(results) %}
    {% if execute and not flags.EMPTY and results | selectattr('node.name', 'in', ['load_files', 'ods_requests', 'ods_rejects']) | list %}
        {% set batch, behind = hivetrail.table_state(hivetrail.later_table('load_batch')), [] %}
        {% for name in ['load_days', 'load_files', 'ods_requests', 'ods_rejects'] if hivetrail.table_state(hivetrail.later_table(name)).place != batch.place %}
            {% do behind.append(name) %}
        {% endfor %}
        {% if batch and not batch.is_emptied and not behind %}
            {% do hivetrail.empty_aliases() if var('keep_personal_days') or load_cached_relation(hivetrail.aliases()) %}
            {% do adapter.dispatch('empty_table', 'hivetrail')(
                hivetrail.declared_table(graph.nodes['model.hivetrail.load_batch']), dict(batch, is_emptied=true)) %}
        {% endif %}
    {% endif %}
    {% do adapter.dispatch('finish_run', 'hivetrail')(results) if execute %}
    {{ return('') }}
{% endmacro %}
