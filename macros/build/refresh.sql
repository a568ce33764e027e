{#- With plain dbt, all history is rebuilt only when that is asked for. -#}

{% macro may_rebuild() %}
    {{ return(should_full_refresh() or var('apply_changed_settings', false)) }}
{% endmacro %}


{#- Why a table that holds history no longer follows from its SQL, settings and inputs. Empty if it does. -#}
{% macro reasons_to_rebuild(plan, before) %}
    {% if not before.fingerprint or before.fingerprint == plan.fingerprint or not plan.parts %}
        {{ return([]) }}
    {% endif %}
    {% set changed = plan.parts.items() | reject('in', before.parts.items()) | map('first') | reject('equalto', 'load_days') | list if before.parts %}
    {{ return(hivetrail.changed_settings(before.settings) or
        ['%s %s changed' % ((changed or ['hivetrail']) | join(' and '), 'have' if changed | length > 1 else 'has')]) }}
{% endmacro %}


{% macro stop_unless_asked(plan, before) %}
    {% do hivetrail.stop_for_changed_settings(before.settings) %}
    {% set reasons = hivetrail.reasons_to_rebuild(plan, before) %}
    {% set meta = model.config.meta %}
    {#- These are rebuilt unasked: a view or an empty table, a summary, which only saves time, and the mart of costs, which change daily. #}
    {% if reasons and not (hivetrail.is_view() or plan.is_idle or meta.sums_up or meta.days_from and reasons == ['%s has changed' % meta.days_from]) %}
        {% do hivetrail.stop('%s would be rebuilt for all history, since %s. Undo that, or run `dbt run --full-refresh --select %s+`.'
            % (model.name, reasons | join(', and '), model.name)) %}
    {% endif %}
{% endmacro %}


{#- --empty checks the SQL, creates only the tables that are missing, and returns what a real run would do. -#}
{% macro dry_run(table, plan, before) %}
    {% set query = hivetrail.without_limits(sql) %}
    {% do hivetrail.check_columns(query) if model.config.materialized == 'by_day' and not model.config.meta.is_load %}
    {% if not load_cached_relation(this) %}
        {% do hivetrail.build_afresh(table, query if hivetrail.is_view() else none, {}) %}
    {% endif %}
    {% if not plan.is_whole %}
        {{ return('would load ' ~ plan.outcome if plan.files else 'checked') }}
    {% endif %}
    {% set reasons = hivetrail.reasons_to_rebuild(plan, before) %}
    {#- Noted, so that the dry run also reports the models after this one. #}
    {% do before.update(build=invocation_id) if before.fingerprint != plan.fingerprint or model.config.meta.is_load %}
    {{ return('would be built' if not before.fingerprint else
        'would be rebuilt for all history' ~ (', since ' ~ reasons | join(', and ') if reasons else '')) }}
{% endmacro %}


{#- Under --empty, dbt puts a subquery around each input. Hive cannot read it. -#}
{% macro without_limits(query) %}
    {{ return(modules.re.sub('\\(select \\* from (\\S+) where false limit 0\\)( ?_?dbt_limit_subq_\\w+)?', '\\1', query)) }}
{% endmacro %}
