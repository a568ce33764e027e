{#- The settings that dbt_project.yml lists under this name, each with its value for this run. -#}
{% macro settings_in(group) %}
    {% set values = {} %}
    {% for name, default in var(group).items() %}
        {% set is_list = name == 'hosts' or (default is sequence and default is not string and default is not mapping) %}
        {% do values.update({name: hivetrail.as_list(var(name)) if is_list else var(name)}) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{% macro chosen_settings() %}
    {% set chosen = {} %}
    {% for group in ['parser_defaults', 'model_defaults'] %}
        {% for name, value in hivetrail.settings_in(group).items() if value != var(group)[name] %}
            {% do chosen.update({name: value}) %}
        {% endfor %}
    {% endfor %}
    {{ return(fromjson(tojson(chosen))) }}
{% endmacro %}


{#- A sentence for each that differs from what a table was built with. -#}
{% macro changed_settings(before) %}
    {% set now, changes = hivetrail.remembered('settings', hivetrail.chosen_settings) if before is mapping, [] %}
    {% for name, default in (dict(var('parser_defaults'), **var('model_defaults')) if before is mapping else {}).items() %}
        {% if before.get(name, default) != now.get(name, default) and not (name == 'keep_personal_days' and name in now) %}
            {% do changes.append('%s was %s and is now %s' % (
                name, tojson(before.get(name, default)), tojson(now.get(name, default)))) %}
        {% endif %}
    {% endfor %}
    {{ return(changes) }}
{% endmacro %}


{#- Vars go with one command, and are easy to forget. That must not rewrite history. -#}
{% macro stop_for_changed_settings(before) %}
    {% if not hivetrail.may_rebuild() and hivetrail.changed_settings(before) %}
        {% do hivetrail.stop('Since %s was built, %s. Give the same settings as before, or add --full-refresh to apply the new ones to all history.'
            % (model.name, hivetrail.changed_settings(before) | join(', and '))) %}
    {% endif %}
{% endmacro %}
