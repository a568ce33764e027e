{#- What is made sure of before a command writes a table on Hive. -#}

{#- dbt-hive answers a listing that failed with an empty one. This one fails. -#}
{% macro hive_listing(schema) %}
    {{ return(remembered('tables of ' ~ schema, rows_of, 'show tables in ' ~ schema) | map('first') | list) }}
{% endmacro %}


{% macro hive__check_table(relation) %}
    {% set listed, name = hive_listing(relation.schema), relation.identifier %}
    {% if name in listed and not load_cached_relation(relation) %}
        {% do stop('dbt could not list the tables of %s, and takes %s for missing. Nothing was changed; logs/dbt.log has the cause.'
            % (relation.schema, name)) %}
    {% endif %}
    {#- hivetrail.engines.hive.ownership leaves this mark. #}
    {% if 'load_site' in listed and not var('is_built_by_a_site') %}
        {% do stop('%s belongs to a site, whose lines plain dbt would count again. Use `hivetrail dbt`, or name another schema.'
            % relation.schema) %}
    {% endif %}

    {#- A run that died has left these. One that is whole takes the place of a table that is missing. #}
    {% for other in listed if other.startswith(name ~ '__next') and not flags.EMPTY %}
        {% set aside = relation.incorporate(path={'identifier': other}, type='table') %}
        {% if name not in listed and not load_cached_relation(relation) and keeps_own_state(aside.render()) and hive__read_state(aside) %}
            {% do adapter.rename_relation(aside, relation.incorporate(type='table')) %}
        {% else %}
            {% do adapter.drop_relation(aside) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{#- An authorizer may leave a table out of every listing. Only creating it shows that it is not there. -#}
{% macro hive__prove_missing(relation) %}
    {% do run_query('create view %s as select 1 as one' % relation.render()) %}
    {% do run_query('drop view ' ~ relation.render()) %}
{% endmacro %}
