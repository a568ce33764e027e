{#- True where `path` fits one of the patterns. `*` is the only wildcard, a pattern with `?` sees
    `query` too, and one that starts with a method needs that `method`. A page that `page_rewrites`
    has renamed also fits by its new name.

    For a goal or a step, a HEAD or an OPTIONS fits only a pattern that names that method, and an asset
    only one that names the file. An event fits only `event:NAME`. -#}
{% macro matches(patterns, is_action=false) %}
    {% set conditions = [] %}
    {% for entry in hivetrail.as_list(patterns) if entry.startswith('event:') %}
        {% do conditions.append("(event not in ('view', 'leave') and event %s)" % hivetrail.fits(entry[6:])) %}
    {% endfor %}
    {% for entry in hivetrail.as_list(patterns) if not entry.startswith('event:') %}
        {% set method, pattern = modules.re.fullmatch('(?s)(?:([A-Z]+) +)?(.*)', entry).groups() %}
        {% set subject = "concat(path, '?', query)" if '?' in pattern else 'path' %}
        {% set test = '(%s %s or page %s)' % (subject, hivetrail.fits(pattern), hivetrail.fits(pattern)) if var('page_rewrites')
            else subject ~ ' ' ~ hivetrail.fits(pattern) %}
        {% set tests = [test] + (['coalesce(method, %s) = %s' % (hivetrail.literal(method), hivetrail.literal(method))] if method else []) %}
        {% if is_action %}
            {% do tests.append("coalesce(event, 'view') = 'view'") %}
            {% do tests.append("coalesce(method, '') not in ('HEAD', 'OPTIONS')") if not method %}
            {% do tests.append("kind != 'asset'") if not hivetrail.names_a_file(pattern) %}
        {% endif %}
        {% do conditions.append('(%s)' % tests | join(' and ')) %}
    {% endfor %}
    {{ return('(' ~ (conditions | join(' or ') or '1 = 0') ~ ')') }}
{% endmacro %}


{#- `/t/buy.gif`, `/t/*.gif*` and `/pixel?id=*` do. `/item/*` does not, though `/item/1.jpg` fits it. -#}
{% macro names_a_file(pattern) %}
    {{ return(not pattern.partition('?')[0].endswith('*') or modules.re.search('[.]\\w+[*]$', pattern) is not none) }}
{% endmacro %}


{#- The second half of a condition. LIKE would be shorter, but Hive's vectorized LIKE mishandles escapes. -#}
{% macro fits(pattern) %}
    {{ return('rlike ' ~ hivetrail.literal('(?s)^' ~ modules.re.sub('\\*+', '.*', hivetrail.as_regex(pattern, keeps_stars=true)) ~ '\\z') if '*' in pattern else '= ' ~ hivetrail.literal(pattern)) }}
{% endmacro %}


{#- A regular expression that matches this text. -#}
{% macro as_regex(text, keeps_stars=false) %}
    {{ return(modules.re.sub('([!-)%s+-.:-@\\[-^`{-~])' % ('' if keeps_stars else '*'), '\\\\\\1', text)) }}
{% endmacro %}


{#- The name or the type of the first of `page_groups` that holds the page. -#}
{% macro page_group(wanted) -%}
    {%- set otherwise = "'content'" if wanted == 'type' else 'cast(null as string)' -%}
    {%- set groups = dict(var('page_groups')) -%}
    {%- do groups.setdefault('home', {'type': 'navigation', 'pages': ['/']}) if var('builtin_rules') -%}
    {%- for name, group in groups.items() -%}
        {{ 'case' if loop.first }}
            when {{ hivetrail.matches(group.pages) }} then {{ hivetrail.literal(group.get('type', 'content') if wanted == 'type' else name) }}
        {{- ' else %s end' % otherwise if loop.last }}
    {%- else -%}
        {{ otherwise }}
    {%- endfor -%}
{%- endmacro %}
