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
        {% do quoted.append(hivetrail.literal(value)) %}
    {% endfor %}
    {{ return(quoted | join(', ')) }}
{% endmacro %}


{% macro identifier(name) %}
    {% do hivetrail.stop('%s is not the name of a column.' % tojson(name)) if not modules.re.fullmatch('\\w+', name) %}
    {{ return('`%s`' % name) }}
{% endmacro %}


{#- A query that gives these rows. They travel as one string, because Hive is slow to compile
    thousands of constants. Each column is a name and a type, and an empty cell is NULL. -#}
{% macro select_rows(rows, columns) -%}
    {%- set lines = [] %}
    {%- for row in rows %}
        {%- set cells = [] %}
        {%- for cell in row %}
            {%- do cells.append('' if cell is none else (cell | string).replace('\t', ' ').replace('\n', ' ')) %}
        {%- endfor %}
        {%- do lines.append(cells | join('\t')) %}
    {%- endfor -%}
select
    {%- for column in columns %}
    cast(nullif(split(cells, '\t')[{{ loop.index0 }}], '') as {{ column[1] }}) as `{{ column[0] }}`{{ ',' if not loop.last }}
    {%- endfor %}
from (select explode(split({{ hivetrail.literal(lines | join('\n')) }}, '\n')) as cells) as given
where cells != ''
{%- endmacro %}


{#- A list setting may be given as one bare value. -#}
{% macro as_list(value) %}
    {{ return([] if value is none else [value] if value is string or value is number else value) }}
{% endmacro %}
