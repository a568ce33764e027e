{#- The names of the site's own dimensions. -#}
{% macro own_dimensions() %}
    {% for name in var('dimensions') if not modules.re.fullmatch('[a-z][a-z0-9_]{0,31}', name) or name in var('reserved_names') %}
        {% do hivetrail.stop('%s cannot name a dimension; use small letters, digits and _, and none of reserved_names.' % tojson(name)) %}
    {% endfor %}
    {{ return(var('dimensions') | sort) }}
{% endmacro %}


{#- One dimension's value in a request's `dimensions`, or NULL. -#}
{% macro dimension_value(name) -%}
    nullif(regexp_extract(dimensions, {{ hivetrail.literal('(?:^|\t)%s=([^\t]*)' % name) }}, 1), '')
{%- endmacro %}
