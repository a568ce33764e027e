{#- Where tables' states are kept on Hive. A statement for each would be most of a small build, so a schema
    has one table, load_state, with a property for each of the others. Only the tables of the load keep their
    own, since those must agree with their rows even after a crash or a restore. -#}

{% macro state_table(schema) %}
    {{ return(api.Relation.create(none, schema, 'load_state', 'table')) }}
{% endmacro %}


{% macro keeps_own_state(name) %}
    {{ return(modules.re.search('[.](load|ods)_\\w+$', name) is not none) }}
{% endmacro %}


{% macro properties_of(relation) %}
    {{ return(dict(rows_of('show tblproperties ' ~ relation.render()) | map('batch', 2) | map('first') | list)) }}
{% endmacro %}


{% macro hive__read_state(relation) %}
    {% if keeps_own_state(relation.render()) %}
        {{ return(fromjson(properties_of(relation).get('hivetrail', '{}'))) }}
    {% endif %}
    {% set shared = state_table(relation.schema) %}
    {% set states = remembered('states in ' ~ relation.schema, properties_of, shared) if load_cached_relation(shared) else {} %}
    {{ return(fromjson(states.get('hivetrail.' ~ relation.identifier, '{}'))) }}
{% endmacro %}


{#- A state that only moves a table's place on can wait for the end of the run. Should the run die
    first, the next one replaces the same days again. -#}
{% macro hive__write_state(table, state, can_wait=false) %}
    {% set schema, _, name = table.name.rpartition('.') %}
    {% if keeps_own_state(table.name) %}
        {% do run_query("alter table %s set tblproperties ('hivetrail' = %s)" % (table.name, literal(tojson(state)))) %}
    {% else %}
        {% do remembered('states to save').setdefault(schema, {}).update({name: state}) %}
        {% do save_states(schema, {name: state}) if not can_wait %}
    {% endif %}
{% endmacro %}


{% macro save_states(schema, states) %}
    {% set shared, properties = state_table(schema), [] %}
    {% if not load_cached_relation(shared) %}
        {% do remembered('made ' ~ shared.render(), run_query,
            "create external table if not exists %s (unused int) comment 'Bookkeeping: its properties say how far each table is built.' tblproperties (%s)"
            % (shared.render(), hive_ownership())) %}
    {% endif %}
    {% for name, state in states.items() %}
        {% do properties.append("'hivetrail.%s' = %s" % (name, literal(tojson(state)))) %}
    {% endfor %}
    {% do run_query('alter table %s set tblproperties (%s)' % (shared.render(), properties | join(', '))) %}
{% endmacro %}


{#- After a run. It writes again what was saved at once, since two threads can undo each other's change. -#}
{% macro hive__finish_run() %}
    {% for schema, states in remembered('states to save').items() %}
        {% do save_states(schema, states) %}
    {% endfor %}
{% endmacro %}
