{#- True where `path` fits one of the patterns. `*` is the only wildcard, a pattern with `?` sees
    `query` too, and one that starts with a method needs that `method`. A page that `page_rewrites`
    has renamed also fits by its new name. -#}
{% macro matches(patterns) %}
    {% set conditions = [] %}
    {% for entry in as_list(patterns) %}
        {% set method, pattern = modules.re.fullmatch('(?s)(?:([A-Z]+) +)?(.*)', entry).groups() %}
        {% set subject = "concat(path, '?', query)" if '?' in pattern else 'path' %}
        {% set test = '(%s %s or page %s)' % (subject, fits(pattern), fits(pattern)) if var('page_rewrites')
            else subject ~ ' ' ~ fits(pattern) %}
        {% do conditions.append('(%s and coalesce(method, %s) = %s)' % (test, literal(method), literal(method)) if method else test) %}
    {% endfor %}
    {{ return('(' ~ (conditions | join(' or ') or '1 = 0') ~ ')') }}
{% endmacro %}


{#- The second half of a condition. LIKE would be shorter, but Hive's vectorized LIKE mishandles escapes. -#}
{% macro fits(pattern) %}
    {% set expression = modules.re.sub('([!-)+-.:-@\\[-^`{-~])', '\\\\\\1', pattern) %}
    {{ return('rlike ' ~ literal('(?s)^' ~ modules.re.sub('\\*+', '.*', expression) ~ '\\z') if '*' in pattern else '= ' ~ literal(pattern)) }}
{% endmacro %}


{#- The name or the type of the first of `page_groups` that holds the page. -#}
{% macro page_group(wanted) -%}
    {%- set otherwise = "'content'" if wanted == 'type' else 'cast(null as string)' -%}
    {%- set groups = dict(var('page_groups')) -%}
    {%- do groups.setdefault('home', {'type': 'navigation', 'pages': ['/']}) if var('builtin_rules') -%}
    {%- for name, group in groups.items() -%}
        {{ 'case' if loop.first }}
            when {{ matches(group.pages) }} then {{ literal(group.get('type', 'content') if wanted == 'type' else name) }}
        {{- ' else %s end' % otherwise if loop.last }}
    {%- else -%}
        {{ otherwise }}
    {%- endfor -%}
{%- endmacro %}
