{#- Text from settings, seeds and file names enters SQL only through these macros. -#}

{#- A HiveQL string. Punctuation is written as \uXXXX, because dbt-hive splits statements at `;`
    and at the end of a comment, and Hive substitutes ${...}, all without regard to quotes. -#}
{% macro literal(value) %}
    {% if value is none %}
        {{ return('null') }}
    {% endif %}
    {% set pieces = modules.re.split('([^\\w ./:?=&,@+()\\[\\]^|\\u0080-\\U0010ffff-])', value | string) %}
    {% set escaped = [] %}
    {% for piece in pieces %}
        {% do escaped.append(piece if loop.index is odd else '\\u%04X' % piece.encode()[0]) %}
    {% endfor %}
    {{ return("'" ~ escaped | join ~ "'") }}
{% endmacro %}


{% macro literals(values) %}
    {% set quoted = [] %}
    {% for value in values %}
        {% do quoted.append(literal(value)) %}
    {% endfor %}
    {{ return(quoted | join(', ')) }}
{% endmacro %}


{#- A list setting may be given as one bare value. -#}
{% macro as_list(value) %}
    {{ return([] if value is none else [value] if value is string or value is number else value) }}
{% endmacro %}
