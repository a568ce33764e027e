{#- What the warehouse remembers between runs, as keys and values in `load_state`:

    <model or seed>     fingerprint of what the table was last built from
    parser              fingerprint of the parser and its settings
    has_plan            load_plan holds files that load_files does not know yet
    unwritten_days      days that ods_requests has yet to write
    unwritten_rejects   the same for ods_rejects
    changed_days        days whose lines changed since every model was last built
    changed_undated     the same for lines with no date
    newcomer_days       later days on which those lines changed who is new

    Work is noted here before it starts and struck off when it is done, so a run that dies at any
    point leaves the next one what it needs. On Hive the values are table properties, which are
    read and written without running a job. -#}

{% macro own_table(name) %}
    {{ return(api.Relation.create(
        database=target.get('database'), schema=target.schema, identifier=name, type='table')) }}
{% endmacro %}


{% macro table_exists(name) %}
    {{ return(load_cached_relation(own_table(name)) is not none) }}
{% endmacro %}


{% macro read_state() %}
    {% set state = {} %}
    {% if not table_exists('load_state') %}
        {% do run_query('create table if not exists ' ~ own_table('load_state') ~ ' (name string, content string)') %}
        {% do adapter.cache_added(own_table('load_state')) %}
    {% endif %}
    {% for row in run_query(adapter.dispatch('state_query', 'hivetrail')()) %}
        {% if row[0].startswith('hivetrail.') and (row[1] or '') | trim %}
            {% do state.update({row[0].partition('.')[2] | trim: row[1] | trim}) %}
        {% endif %}
    {% endfor %}
    {{ return(state) }}
{% endmacro %}


{#- An empty value strikes a key off. -#}
{% macro write_state(values) %}
    {% do run_query(adapter.dispatch('state_update', 'hivetrail')(values)) %}
{% endmacro %}


{% macro hive__state_query() -%}
    show tblproperties {{ own_table('load_state') }}
{%- endmacro %}


{% macro hive__state_update(values) -%}
    alter table {{ own_table('load_state') }} set tblproperties (
    {%- for name, value in values.items() -%}
        'hivetrail.{{ name }}' = '{{ value }}'{{ ', ' if not loop.last }}
    {%- endfor -%}
    )
{%- endmacro %}


{% macro duckdb__state_query() -%}
    select name, content from {{ own_table('load_state') }}
{%- endmacro %}


{% macro duckdb__state_update(values) -%}
    merge into {{ own_table('load_state') }} using (values
    {%- for name, value in values.items() -%}
        ('hivetrail.{{ name }}', '{{ value }}'){{ ', ' if not loop.last }}
    {%- endfor -%}
    ) as given (name, content) using (name) when matched then update when not matched then insert
{%- endmacro %}


{#- Once one run has built every model, no day is pending and the parsed batch can go. -#}
{% macro finish_build(results) %}
    {% if execute %}
        {% set built = results | selectattr('status', 'equalto', 'success') | map(attribute='node.unique_id') | list %}
        {% set daily = graph.nodes.values() | selectattr('config.materialized', 'in', ['by_day', 'plan', 'parse']) %}
        {% if not daily | rejectattr('unique_id', 'in', built) | list %}
            {% do write_state({'changed_days': '', 'changed_undated': '', 'newcomer_days': ''}) %}
            {% do adapter.dispatch('empty_batch', 'hivetrail')() %}
        {% endif %}
    {% endif %}
    {{ return('') }}
{% endmacro %}
