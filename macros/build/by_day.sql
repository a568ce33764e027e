{#- Builds a table once, then replaces only the days that new lines can change.

    Its columns, types and comments come from the model's YAML, and its SQL ends in
    `select * from <cte>`. It is built afresh when that SQL, with the settings in it, or anything
    that it reads has changed. `meta` may hold:

    days        which days to rebuild: see days_to_rebuild
    period      week or month, to rebuild whole ones
    partition   the partition column if it is not dt, or false for a table that is rewritten whole
    undated     it has rows for lines with no date
    pending     for the ODS: the load_state key that says it has work to do -#}
{% materialization by_day, default %}
    {% set meta = model.config.meta %}
    {% set partition = meta.get('partition', 'dt') %}
    {% set state = read_state() %}
    {% set fingerprint = model_fingerprint(state) %}
    {% set is_current = state.get(model.name, '').startswith(fingerprint) and table_exists(this.identifier) %}

    {% if meta.pending %}
        {#- The ODS is made from its own rows, so only load_plan may decide to start it afresh. #}
        {% if state.get(model.name) == fingerprint and not is_current %}
            {{ exceptions.raise_compiler_error(model.name ~ ' is missing: run without --select to rebuild it.') }}
        {% endif %}
        {% set has_work = meta.pending in state %}
    {% else %}
        {% set is_current = is_current and not should_full_refresh() %}
        {% set has_work = 'changed_days' in state or (meta.undated and 'changed_undated' in state) %}
    {% endif %}

    {{ run_hooks(pre_hooks) }}
    {% if not is_current %}
        {% do write_state({model.name: ''}) %}
        {% do create_described_table(partition) %}
        {% do replace_rows(sql, partition, none, state) %}
    {% elif has_work and not partition %}
        {% do replace_rows(sql, partition, none, state) %}
    {% elif has_work %}
        {% if meta.finds_newcomers %}
            {% do note_newcomer_days(state) %}
        {% endif %}
        {% set days = days_to_rebuild(state, meta) %}
        {% do replace_rows(narrow_to_days(sql, days), partition, days, state) %}
    {% else %}
        {% call noop_statement('main', 'unchanged') %}{{ sql }}{% endcall %}
    {% endif %}
    {% if meta.pending and (has_work or not is_current) %}
        {% do write_state({model.name: fingerprint, meta.pending: ''}) %}
    {% elif not is_current %}
        {#- The run's id makes every model that reads this one start afresh too. #}
        {% do write_state({model.name: fingerprint ~ '_' ~ invocation_id}) %}
    {% endif %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': [own_table(this.identifier)]}) }}
{% endmaterialization %}


{% macro model_fingerprint(state) %}
    {% if model.config.meta.pending %}
        {{ return(state.load_plan) }}
    {% endif %}
    {% set parts = [model.compiled_code, model.description, tojson(model.columns)] %}
    {% for parent in model.depends_on.nodes | sort %}
        {% do parts.append(state.get(parent.split('.')[-1], '')) %}
    {% endfor %}
    {{ return(new_fingerprint(parts)) }}
{% endmacro %}


{#- The prefix keeps dbt from reading a fingerprint as a number. -#}
{% macro new_fingerprint(parts) %}
    {{ return('md5_' ~ local_md5(parts | join('\n'))) }}
{% endmacro %}


{% macro narrow_to_days(sql, days) %}
    {% set narrowed = namespace(sql=sql) %}
    {% for before, after in modules.re.findall("'rebuilt days -(\\d+) \\+(\\d+)'", sql) | unique %}
        {% set wanted = days_filter('dt', widen(days, before | int, after | int)) %}
        {% set narrowed.sql = narrowed.sql.replace(rebuilt_days(before, after), wanted) %}
    {% endfor %}
    {{ return(narrowed.sql) }}
{% endmacro %}


{#- Replaces the rows of `days`, or all rows if that is none. -#}
{% macro replace_rows(sql, partition, days, state) %}
    {% set ending = modules.re.fullmatch('(?s)(.*)select \\* from (\\w+)\\s*', sql) %}
    {% if not ending %}
        {{ exceptions.raise_compiler_error('A by_day model must end in `select * from <cte>`.') }}
    {% endif %}
    {% set condition = none if days is none else days_filter(partition, days) %}
    {% if condition and model.config.meta.undated %}
        {% set condition = "(%s or dt = '%s')" % (condition, undated()) %}
    {% endif %}
    {% do adapter.dispatch('write_rows', 'hivetrail')(ending[1], ending[2], partition, condition, days, state) %}
{% endmacro %}


{#- Lines of one day can make a visitor's first visit, on any later day, a return or the reverse. -#}
{% macro note_newcomer_days(state) %}
    {% set days = days_to_rebuild(state, model.config.meta) %}
    {% set query %}
        select distinct visits.dt
        from {{ this }} as visits
        inner join {{ own_table('visitors') }} as visitors on visits.visitor_id = visitors.visitor_id
        where
            visits.dt > '{{ day_text(days[0][1]) }}'
            and visits.is_new != (visits.visit_id = visitors.first_visit_id)
    {% endset %}
    {% set dates = first_column(hql(query)) %}
    {% if dates %}
        {% do state.update({'newcomer_days': add_days(state.get('newcomer_days'), dates)}) %}
        {% do write_state({'newcomer_days': state.newcomer_days}) %}
    {% endif %}
{% endmacro %}


{% macro first_column(query) %}
    {{ return(run_query(query).rows | map('first') | map('string') | list) }}
{% endmacro %}
