{#- True where `path` fits one of the patterns. `*` is the only wildcard, a pattern with `?` sees
    `query` too, and one that starts with a method needs that `method`. -#}
{% macro matches(patterns) %}
    {% set conditions = [] %}
    {% for entry in as_list(patterns) %}
        {% set method, pattern = modules.re.fullmatch('(?s)(?:([A-Z]+) +)?(.*)', entry).groups() %}
        {% set subject = "concat(path, '?', query)" if '?' in pattern else 'path' %}
        {% if '*' in pattern %}
            {#- LIKE would be shorter, but Hive's vectorized LIKE mishandles escapes. #}
            {% set expression = modules.re.sub('([!-)+-.:-@\\[-^`{-~])', '\\\\\\1', pattern) %}
            {% set test = subject ~ ' rlike ' ~ literal('(?s)^' ~ modules.re.sub('\\*+', '.*', expression) ~ '\\z') %}
        {% else %}
            {% set test = subject ~ ' = ' ~ literal(pattern) %}
        {% endif %}
        {% do conditions.append('(%s and coalesce(method, %s) = %s)' % (test, literal(method), literal(method)) if method else test) %}
    {% endfor %}
    {{ return('(' ~ (conditions | join(' or ') or '1 = 0') ~ ')') }}
{% endmacro %}


{#- The name or the type of the first of `page_groups` that holds the page. -#}
{% macro page_group(wanted) -%}
    {%- set otherwise = "'content'" if wanted == 'type' else 'cast(null as string)' -%}
    {%- for name, group in var('page_groups').items() -%}
        {{ 'case' if loop.first }}
            when {{ matches(group.pages) }} then {{ literal(group.get('type', 'content') if wanted == 'type' else name) }}
        {{- ' else %s end' % otherwise if loop.last }}
    {%- else -%}
        {{ otherwise }}
    {%- endfor -%}
{%- endmacro %}
