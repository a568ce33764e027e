{#- Replaces the days that loads have changed, or builds the table aside and swaps it in.

    The table's columns, types and comments come from the model's YAML. Its `meta` may hold:

    reach         for how many days before and after a day with new lines it is rebuilt
    is_load       it is a table of the load, and is made from its own earlier rows
    looks_back    how many more days it reads before a day, as numbers and vars that are added up. Of the
                  later days that this reaches, only those whose rows differ are rebuilt
    remembers_orders   it looks back without limit, if a goal names its orders
    is_passed_on  the models after it rebuild those days too
    partition     the partition column if it is not dt, or false for a table that is rewritten whole
    period        week or month, if that is what a partition holds
    needs         settings without which the table is empty, and costs no job
    needs_ids     likewise, unless visitors are known by a user or a cookie
    needs_orders  likewise, unless a goal names its orders
    needs_beacons likewise, while no loaded line is a beacon
    has_undated   it has rows for lines with no date
    days_from     a seed whose first column has days that get rows, with or without lines
    with_dimensions    it also has a column for each of the site's own dimensions
    is_view       it is a view
    is_light      it is a view on DuckDB, since it answers quickly and only other such views read it
    part_days     on DuckDB, a long build may be made in parts of this many days or more
    adopts        on DuckDB, a table whose files of whole days' rows it takes over unread
    is_small      on Hive, all its days share one file, since it has few rows for each
    sums_up       on Hive, the table whose older days it sums up: see summaries.sql
    spread        on Hive, how to distribute the rows of a union -#}
{% materialization by_day, default %}
    {{ return(hivetrail.carry_out(hivetrail.build_plan(), hivetrail.write_model)) }}
{% endmaterialization %}


{% macro is_view() %}
    {% set meta = model.config.meta %}
    {{ return(meta.is_view or (meta.is_light and adapter.dispatch('has_light_views', 'hivetrail')())) }}
{% endmacro %}


{% macro write_model(plan, state) %}
    {% set table = hivetrail.declared_table() %}
    {% do hivetrail.note_changed_days(plan.passed_on, plan.place) if plan.passed_on %}
    {% if plan.is_whole or plan.is_aside %}
        {% do hivetrail.check_columns(sql) if not plan.is_idle and (var('models_may_be_edited', true) or 'site' in model.fqn) %}
        {% do hivetrail.build_afresh(table, none if plan.is_idle else sql, state) %}
    {% elif not (hivetrail.is_view() or plan.is_idle) %}
        {#- Before the first rows, so that a run which dies leaves no table that is only thought to be empty. #}
        {% if hivetrail.table_state(this).is_empty %}
            {% do adapter.dispatch('write_state', 'hivetrail')(table, dict(hivetrail.table_state(this), is_empty=false)) %}
        {% endif %}
        {% set condition = table.partition and hivetrail.days_filter(table.partition, plan.days) ~ (
            " or dt = '%s'" % hivetrail.undated() if model.config.meta.has_undated else '') %}
        {% do adapter.dispatch('replace_rows', 'hivetrail')(table, sql, condition, plan.partitions, state) %}
    {% else %}
        {% do adapter.dispatch('write_state', 'hivetrail')(table, state, true) %}
    {% endif %}
{% endmacro %}


{% macro build_afresh(table, query, state) %}
    {% set build = adapter.dispatch('build_view', 'hivetrail') if query and hivetrail.is_view() else adapter.dispatch('build_table', 'hivetrail') %}
    {% do build(table, query, state) %}
{% endmacro %}


{#- What every materialization here does around `write`, which leaves the table with its new state. -#}
{% macro carry_out(plan, write) %}
    {% set table, before = hivetrail.declared_table(), hivetrail.table_state(this) %}
    {% if not table.columns or none in table.columns | map(attribute=1) %}
        {% do hivetrail.stop("Declare the columns of %s, each with a data_type, in a YAML file beside it. Or, to have it rebuilt whole on every run, start it with {{ config(materialized='table') }}." % model.name) %}
    {% endif %}
    {% if table.partition and not hivetrail.is_view() and 'model.hivetrail.load_days' not in model.depends_on.nodes %}
        {% do hivetrail.stop('%s is built by day, so filter what it reads with `where {{ hivetrail.rebuilt_days() }}`.' % model.name) %}
    {% endif %}
    {% set comments = {'': local_md5(table.comment)[:8]} %}
    {% for name, type, comment in table.columns %}
        {% do comments.update({name: local_md5(comment)[:8]}) %}
    {% endfor %}
    {% set has_work = (plan.is_whole or plan.days is not none) and not plan.is_waiting %}
    {% set state = dict(before, comments=comments) %}
    {% do state.update(settings=hivetrail.remembered('settings', hivetrail.chosen_settings)) if model.package_name == 'hivetrail' %}
    {% set outcome = 'waiting for the load' if plan.is_waiting else 'unchanged' if not has_work
        else 'not set up' if plan.is_idle and not model.config.meta.sums_up else plan.outcome or ('built' if plan.is_whole else 'updated') %}
    {% if model.config.meta.is_load and should_full_refresh() and not plan.is_whole %}
        {% do hivetrail.stop('%s is refreshed only with the rest of the load. Run `dbt run --full-refresh --select load_plan+`.' % model.name) %}
    {% endif %}

    {% do run_hooks(pre_hooks) %}
    {% if flags.EMPTY %}
        {% set outcome = hivetrail.dry_run(table, plan, before) %}
    {% elif has_work %}
        {% do hivetrail.stop_unless_asked(plan, before) if plan.is_whole and not hivetrail.may_rebuild() %}
        {% do hivetrail.check_batch(plan) if model.config.meta.is_load %}
        {% do state.update(plan.notes or {}, fingerprint=plan.fingerprint, parts=plan.parts or {}, place=plan.place) %}
        {#- A refresh that changes nothing gives the same rows, so the models after this one need none. #}
        {% if plan.is_whole and (before.fingerprint != plan.fingerprint or model.config.meta.is_load) %}
            {% do state.update(build=invocation_id[:13]) %}
            {% do hivetrail.remembered('built anew').update({model.package_name: true}) %}
        {% endif %}
        {% do write(plan, state) %}
    {% elif before and state != before %}
        {% do adapter.dispatch('write_state', 'hivetrail')(table, state, true) %}
    {% endif %}
    {% if before and not flags.EMPTY %}
        {% if before.comments != comments and not (has_work and plan.is_whole) %}
            {% do adapter.dispatch('write_comments', 'hivetrail')(
                table, comments.items() | reject('in', before.comments.items()) | map('first') | list) %}
        {% endif %}
    {% endif %}
    {% do before.update(state) if (has_work or before) and not flags.EMPTY %}
    {% call noop_statement('main', outcome) %}{{ sql }}{% endcall %}
    {% do run_hooks(post_hooks) %}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type='view' if hivetrail.is_view() else 'table')]}) }}
{% endmacro %}


{% macro check_columns(query) %}
    {% set given = adapter.dispatch('columns_of', 'hivetrail')(query) %}
    {% for name in given | reject('in', hivetrail.column_names()) %}
        {% do hivetrail.stop('The SQL of %s gives a column %s: add it, with a data_type, to the columns in its YAML.' % (model.name, name)) %}
    {% endfor %}
    {% for name in hivetrail.column_names() | reject('in', given) %}
        {% do hivetrail.stop('The YAML of %s declares a column %s, which its SQL does not give.' % (model.name, name)) %}
    {% endfor %}
{% endmacro %}


{#- Adds to load_days, so that the models after this one rebuild these days too. -#}
{% macro note_changed_days(dates, place) %}
    {% set table, rows = hivetrail.declared_table(graph.nodes['model.hivetrail.load_days']), [] %}
    {% for date in dates %}
        {% do rows.append([date, place]) %}
    {% endfor %}
    {% do adapter.dispatch('add_rows', 'hivetrail')(table, hivetrail.select_rows(rows, table.columns)) %}
    {% do hivetrail.changed_days(ref('hivetrail', 'load_days')).extend(rows) %}
{% endmacro %}
