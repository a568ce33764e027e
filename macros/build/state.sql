{#- What is remembered of each table:

    fingerprint  of the SQL and the inputs that it was built from
    parts        a fingerprint of each of those, to tell what has changed
    build        an id that changes with the fingerprint, so that its readers are built afresh too
    place        the number of the last load that it has taken in: see load_days
    settings     those that differed from their defaults
    comments     hashes of its descriptions -#}

{#- A dictionary that lasts for one run, so that nothing is asked of the engine twice. dbt gives every model the same `graph`. -#}
{% macro remembered(key, find=none) %}
    {% set notes = graph.setdefault('hivetrail ' ~ invocation_id, {}) %}
    {% if find and key not in notes %}
        {% do notes.update({key: find(*varargs)}) %}
    {% endif %}
    {{ return(notes[key] if find else notes.setdefault(key, {})) }}
{% endmacro %}


{#- It looks in the notes itself first, since a build asks hundreds of times and each call of a macro is slow. -#}
{% macro table_state(relation) %}
    {% set name = relation.render() %}
    {% set known = graph.get('hivetrail ' ~ invocation_id, {}).get(name) %}
    {{ return(known or (hivetrail.remembered(name, adapter.dispatch('read_state', 'hivetrail'), relation)
        if load_cached_relation(relation) else hivetrail.remembered(name))) }}
{% endmacro %}


{#- Once for each table, before a command that writes looks at its state. -#}
{% macro check_table(relation) %}
    {% if flags.WHICH in ['run', 'build', 'seed'] %}
        {% do hivetrail.remembered('checked ' ~ relation.render(), adapter.dispatch('check_table', 'hivetrail'), relation) %}
    {% endif %}
{% endmacro %}


{#- One of our tables by name, for a model that comes before it and so cannot ref() it. -#}
{% macro later_table(name) %}
    {% set node = graph.nodes['model.hivetrail.' ~ name] %}
    {{ return(api.Relation.create(node.database, node.schema, node.alias, 'table')) }}
{% endmacro %}


{#- A table's columns as its YAML declares them, then those of the models in `meta.with_columns_of`. -#}
{% macro table_columns(node=none) %}
    {#- In `model`, dbt has put the adapter's names for the types. #}
    {% set node = graph.nodes[(node or model).unique_id] if execute else model %}
    {% set columns = node.columns.values() | list %}
    {% for name in node.config.meta.get('with_columns_of', []) if execute %}
        {% do columns.extend(graph.nodes['model.hivetrail.' ~ name].columns.values()) %}
    {% endfor %}
    {% for name in (hivetrail.own_dimensions() if execute and node.config.meta.with_dimensions else []) %}
        {% do hivetrail.stop('%s already has a column %s, so give that dimension another name.' % (node.name, name)) if name in node.columns %}
        {% do columns.append({'name': name, 'data_type': 'string', 'description': "One of the site's own dimensions: the visit's first value."}) %}
    {% endfor %}
    {{ return(columns | unique(attribute='name') | list) }}
{% endmacro %}


{% macro column_names(node=none) %}
    {{ return(hivetrail.table_columns(node) | map(attribute='name') | list) }}
{% endmacro %}


{% macro declared_table(node=none) %}
    {% set node = node or model %}
    {% set columns = [] %}
    {% for column in hivetrail.table_columns(node) %}
        {% do columns.append([column.name, column.data_type, column.description.split() | join(' ')]) %}
    {% endfor %}
    {{ return({
        'name': node.schema ~ '.' ~ node.alias, 'comment': node.description.split() | join(' '),
        'columns': columns, 'partition': node.config.meta.get('partition', 'dt') or none,
    }) }}
{% endmacro %}


{% macro rows_of(query) %}
    {{ return(run_query(hivetrail.hql(query)).rows | map('list') | list) }}
{% endmacro %}


{% macro seed_rows(relation) %}
    {{ return(hivetrail.remembered('rows of ' ~ relation.render(), hivetrail.rows_of, 'select * from ' ~ relation.render())) }}
{% endmacro %}


{% macro seed_fingerprint(relation) %}
    {{ return(hivetrail.fingerprint_of(hivetrail.seed_rows(relation) | map('string') | sort if load_cached_relation(relation) else [])) }}
{% endmacro %}


{#- So that editing a comment rebuilds nothing. -#}
{% macro without_comments(sql) %}
    {% set bare = modules.re.sub('(?s)\\{#.*?#\\}', '', sql) %}
    {{ return(modules.re.sub('(?m)^\\s*(--(?! depends_on).*)?\\n', '', bare)) }}
{% endmacro %}


{% macro fingerprint_of(parts) %}
    {{ return(local_md5(parts | join('\n'))[:16]) }}
{% endmacro %}


{#- `hivetrail run` hides dbt's own output, but passes this on. -#}
{% macro tell(message) %}
    {% do log('hivetrail: ' ~ modules.re.sub('[\\x00-\\x1f\\x7f-\\x9f]', '?', message), info=true) %}
{% endmacro %}


{% macro stop(message) %}
    {{ exceptions.raise_compiler_error(message) }}
{% endmacro %}
