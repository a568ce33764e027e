{#- On Hive, the int_ and load_ tables have a schema of their own beside the analysts' one. -#}

{#- dbt uses a package's macro of this name for that package's models, so a project's own is asked first. -#}
{% macro generate_schema_name(custom_schema_name, node) %}
    {% set projects = context[project_name].generate_schema_name if project_name != 'hivetrail' and project_name in context %}
    {% set schema = (projects or dbt.generate_schema_name)(custom_schema_name, node) | trim %}
    {{ return(hivetrail.internal_schema(schema) if node.package_name == 'hivetrail' and hivetrail.is_internal(node.name) and 'site' not in node.fqn else schema) }}
{% endmacro %}


{% macro is_internal(name) %}
    {{ return(name.startswith(('int_', 'load_'))) }}
{% endmacro %}


{% macro internal_schema(schema) %}
    {{ return(schema ~ '_internal' if target.type == 'hive' and var('internal_schema', true) else schema) }}
{% endmacro %}
