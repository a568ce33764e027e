{#- Tables declared from a model's YAML, so that `describe` shows the descriptions. -#}

{% macro create_described_table(partition=false) %}
    {% do adapter.dispatch('create_described_table', 'hivetrail')(partition) %}
{% endmacro %}


{% macro comment_text(described) %}
    {{ return(described.description.split() | join(' ')) }}
{% endmacro %}


{#- Inserts rows of plain values, a few hundred to a statement. -#}
{% macro insert_values(rows) %}
    {% for some in rows | batch(500) %}
        {% set query -%}
            insert into {{ this }} values
            {%- for row in some %}
                ({{ literals(row) }}){{ ',' if not loop.last }}
            {%- endfor %}
        {%- endset %}
        {% do run_query(hql(query)) %}
    {% endfor %}
{% endmacro %}


{#- Seeds are loaded only when their rows have changed, and models that read them follow.
    The adapters' own loaders differ on empty cells and on punctuation. -#}
{% macro load_seed() %}
    {% set table = load_agate_table() %}
    {% do store_result('agate_table', response='OK', agate_table=table) %}
    {% set rows = [] %}
    {% for row in table.rows %}
        {% set cells = [] %}
        {% for name in model.columns %}
            {% do cells.append(none if row[name] is none or row[name] == '' else row[name] | string) %}
        {% endfor %}
        {% do rows.append(cells) %}
    {% endfor %}
    {% set fingerprint = new_fingerprint([tojson(rows), tojson(model.columns)]) %}
    {% if read_state().get(model.name) != fingerprint or not table_exists(this.identifier) %}
        {% do write_state({model.name: ''}) %}
        {% do create_described_table() %}
        {% do insert_values(rows) %}
        {% do write_state({model.name: fingerprint}) %}
    {% endif %}
    {% call noop_statement('main', rows | length ~ ' rows') %}{% endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [own_table(this.identifier)]}) }}
{% endmacro %}


{% materialization seed, adapter='hive' %}
    {{ return(load_seed()) }}
{% endmaterialization %}


{% materialization seed, adapter='duckdb' %}
    {{ return(load_seed()) }}
{% endmaterialization %}
