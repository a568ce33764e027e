{#- What a request's query says about an order. -#}

{#- A parameter's first value in `query`, as logged, or NULL. -#}
{% macro parameter(name) -%}
    nullif(regexp_extract(query, {{ hivetrail.literal('(?:^|&)%s=([^&]*)' % hivetrail.as_regex(name)) }}, 1), '')
{%- endmacro %}


{#- 1299.50 for any of 1299.50, 1299,50, 1,299.50 and 1.299,50, and NULL for all that is not an amount from 0
    to under a thousand million. The result is text. -#}
{% macro plain_amount(text) -%}
    {%- set comma = '(,|%2[Cc])' -%}
    case
            when {{ text }} rlike {{ hivetrail.literal('^\\d{1,9}([.]\\d{1,20})?$') }} then {{ text }}
            when {{ text }} rlike {{ hivetrail.literal('^[1-9]\\d{0,2}(%s\\d{3}){1,2}([.]\\d{1,20})?$' % comma) }}
                then regexp_replace({{ text }}, {{ hivetrail.literal(comma) }}, '')
            when {{ text }} rlike {{ hivetrail.literal('^(\\d{1,9}|\\d{1,3}([.]\\d{3}){1,2})%s\\d{1,2}$' % comma) }}
                then regexp_replace(replace({{ text }}, '.', ''), {{ hivetrail.literal(comma) }}, '.')
        end
{%- endmacro %}


{#- The same as a number. On an expired row, whose address starts with #, eight digits are an alias. -#}
{% macro amount(text) -%}
    cast(case
        when substr(ip, 1, 1) = '#' and {{ text }} rlike '^[0-9]{8}$' then null else {{ hivetrail.plain_amount(text) }}
    end as decimal(18, 4))
{%- endmacro %}


{#- The goals' values of one setting: value_from or once_per. -#}
{% macro order_parameters(setting) %}
    {{ return(hivetrail.conversion_targets() | map(attribute=setting) | select | unique(case_sensitive=true) | list) }}
{% endmacro %}


{#- Whether any goal can name its orders. -#}
{% macro has_orders() %}
    {% for target in hivetrail.conversion_targets() if target.goal is not none %}
        {% for pattern in target.patterns if target.once_per or pattern.startswith('event:') %}
            {{ return(true) }}
        {% endfor %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{#- Of a request that matches the target `target_number`: the parameter that the goal's setting names, or else
    an event's own. -#}
{% macro order_parameter(setting, of_event) -%}
    coalesce(
            {%- for target in hivetrail.conversion_targets() if target[setting] %}
            case when target_number = {{ target.number }} then {{ hivetrail.parameter(target[setting]) }} end,
            {%- endfor %}
            case when role = 'event' and target_number <= {{ var('goals') | length }} then {{ hivetrail.parameter(of_event) }} end,
            cast(null as string)
        )
{%- endmacro %}


{#- An amount as it is kept when its day expires, in a form that no alias has. -#}
{% macro expired_amount(text) -%}
    regexp_replace({{ hivetrail.plain_amount(text) }}, '^([0-9]{8})$', '$1.0')
{%- endmacro %}
