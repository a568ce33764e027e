{#- Runs the parser over the files in load_plan. This is the one step that differs by engine. -#}
{% materialization parse, default %}
    {% set state = read_state() %}
    {% set files = [] %}
    {% if 'has_plan' in state or not table_exists(this.identifier) %}
        {#- For `select *`, Hive would put the table's name before each column's. #}
        {% set plan = run_query('select raw_file, task, file_location, file_bytes, line_count from ' ~ own_table('load_plan')).rows %}
        {% do files.extend(plan | selectattr('task', 'equalto', 'parse')) %}
        {% set sources = [] %}
        {% for row in run_query('select * from ' ~ own_table('referrer_sources')) %}
            {% do sources.append(row.values() | list) %}
        {% endfor %}
        {% set options = dict(parser_settings(), sources=sources | sort(attribute=0)) %}
        {% set lines_in = adapter.dispatch('parse_files', 'hivetrail')(sql, files, options, state) %}

        {% set found = run_query(hql('select dt, count(*) as line_count from ' ~ this ~ ' group by dt')).rows if files else [] %}
        {#- Hive does not always notice that a script has died. #}
        {% if found | sum(attribute=1) != lines_in %}
            {{ exceptions.raise_compiler_error(
                'The parser was given %d lines and accounted for %d.' % (lines_in, found | sum(attribute=1))) }}
        {% endif %}
        {% set dates = [] %}
        {% for row in found %}
            {% do dates.append(row[0] or undated()) %}
        {% endfor %}
        {% do write_state(note_changed(state, dates)) %}
    {% endif %}
    {% call noop_statement('main', files | length ~ ' files') %}{{ sql }}{% endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [own_table(this.identifier)]}) }}
{% endmaterialization %}
