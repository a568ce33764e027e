{#- The checks that come before a command writes a table on Hive. -#}

{#- dbt-hive answers a listing that failed with an empty one. This one fails. -#}
{% macro hive_listing(schema) %}
    {{ return(hivetrail.remembered('tables of ' ~ schema, hivetrail.rows_of, 'show tables in ' ~ schema) | map('first') | list if hivetrail.has_schema(schema) else []) }}
{% endmacro %}


{% macro has_schema(schema) %}
    {% for known in [hivetrail.later_table('load_plan'), hivetrail.later_table('ods_requests')] if known.schema == schema and load_cached_relation(known) %}
        {{ return(true) }}
    {% endfor %}
    {{ return([schema | lower] in hivetrail.remembered('schemas', hivetrail.rows_of, 'show databases')) }}
{% endmacro %}


{#- Creating one takes a privilege that using it does not. -#}
{% macro make_schema(relation) %}
    {% do run_query('create schema if not exists ' ~ relation.schema) if not hivetrail.has_schema(relation.schema) %}
{% endmacro %}


{% macro hive__check_table(relation) %}
    {% set listed, name = hivetrail.hive_listing(relation.schema), relation.identifier %}
    {% if name in listed and not load_cached_relation(relation) %}
        {% do hivetrail.stop('dbt could not list the tables of %s, and takes %s for missing. Nothing was changed; logs/dbt.log has the cause.'
            % (relation.schema, name)) %}
    {% endif %}
    {#- hivetrail.engines.hive.ownership leaves this mark. #}
    {% if model.package_name == 'hivetrail' and not var('is_built_by_a_site') %}
        {% set schema = modules.re.sub('_internal$', '', relation.schema) %}
        {% if 'load_site' in hivetrail.hive_listing(schema) + hivetrail.hive_listing(schema ~ '_internal') %}
            {% do hivetrail.stop('%s belongs to a site, whose lines plain dbt would count again. Use `hivetrail dbt`, or name another schema.' % schema) %}
        {% endif %}
    {% endif %}
    {% do hivetrail.move_internal_tables() if name == 'load_plan' %}

    {#- A run that died may have left a table that it built aside. If that one was finished, it is swapped in now. #}
    {% for other in listed if other.startswith(name ~ '__next') and not flags.EMPTY %}
        {% set aside = relation.incorporate(path={'identifier': other}, type='table') %}
        {% do hivetrail.swap_in(aside, relation) if hivetrail.hive__read_state(aside) else hivetrail.drop_from_hive(aside) %}
    {% endfor %}
    {% do hivetrail.table_state(relation).update(place=0) if model.config.meta.is_small and hivetrail.has_lost_its_file(relation) %}
{% endmacro %}


{#- Internal tables are elsewhere if an earlier release built them, or if internal_schema has changed. Two of
    them hold what cannot be found again: the files that are gone, and the salt of expired addresses. -#}
{% macro move_internal_tables() %}
    {% set home, analysts = hivetrail.later_table('load_plan').schema, hivetrail.later_table('ods_requests').schema %}
    {% set elsewhere = analysts if home != analysts else analysts ~ '_internal' %}
    {% set others = ['load_input', 'load_state', 'load_notes', 'load_written_days', 'load_aliases', 'load_site'] %}
    {% for name in hivetrail.hive_listing(elsewhere) if hivetrail.is_internal(name) and (name in others or 'model.hivetrail.' ~ name in graph.nodes)
        and 'site' not in graph.nodes.get('model.hivetrail.' ~ name, {}).fqn %}
        {% if flags.EMPTY or not hivetrail.may_rebuild() %}
            {% do hivetrail.stop('The internal tables are in %s, and belong in %s. Run `dbt run --full-refresh`, which moves them and rebuilds all history.' % (elsewhere, home)) %}
        {% endif %}
        {% set old = api.Relation.create(none, elsewhere, name, 'view' if name in ['int_requests', 'load_site'] else 'table') %}
        {% if name in ['load_plan', 'load_files'] %}
            {% set new = hivetrail.later_table(name) %}
            {% do hivetrail.drop_from_hive(new) %}
            {% do run_query('create external table %s like %s tblproperties (%s)' % (new, old, hivetrail.hive_ownership())) %}
            {% do run_query('insert overwrite table %s select * from %s' % (new, old)) %}
            {% do hivetrail.set_properties(new, {'hivetrail': tojson(dict(hivetrail.hive__read_state(old), fingerprint='moved', parts={}))}) %}
            {% do adapter.cache_added(new) %}
        {% endif %}
        {% do hivetrail.drop_from_hive(old) %}
    {% endfor %}
{% endmacro %}


{#- An authorizer may leave a table out of every listing. Only creating it shows that it is not there. -#}
{% macro hive__prove_missing(relation) %}
    {% do run_query('create view %s as select 1 as one' % relation.render()) %}
    {% do run_query('drop view ' ~ relation.render()) %}
{% endmacro %}
