{#- How many days later a request can learn its visitor's id. -#}
{% macro id_lookahead_days() %}
    {{ return(0 if var('visitor') in ['ip_agent', 'ip'] else 1) }}
{% endmacro %}


{#- The rows of ods_requests for the days being rebuilt, with two more columns:

    is_redelivered  an earlier line has the same request id, time, client, path and status
    visitor_id      a request that lacks the user or cookie takes the next one seen from its
                    address and agent within the visit gap -#}
{% macro identified_requests(before=0) -%}
    {%- set days = rebuilt_days(before, id_lookahead_days()) -%}
    {%- set later_first = 'over (partition by client_id order by epoch_ms desc, line_number desc, '
        ~ "coalesce(account_id, '') rows between unbounded preceding and current row)" -%}
    select
        lines_read.*,
        {% if id_lookahead_days() -%}
        case
            when
                min(case when account_id is not null and not is_redelivered then epoch_ms end) {{ later_first }}
                < epoch_ms + {{ var('visit_gap_seconds') | int * 1000 }}
                then last_value(case when not is_redelivered then account_id end, true) {{ later_first }}
            else client_id
        end
        {%- else -%}
        client_id
        {%- endif %} as visitor_id
    from (
        select
            unnamed.*,
            false as is_redelivered
        from {{ ref('ods_requests') }} as unnamed
        where {{ days }} and unnamed.request_id is null
        union all
        select
            named.*,
            row_number() over (
                partition by named.request_id, named.epoch_ms, named.client_id, named.path, named.status
                order by named.line_number
            ) > 1 as is_redelivered
        from {{ ref('ods_requests') }} as named
        where {{ days }} and named.request_id is not null
    ) as lines_read
{%- endmacro %}


{#- Content-derived, and in a visitor's order of visits when sorted. -#}
{% macro visit_id(visitor_id, started_second) -%}
    concat({{ visitor_id }}, '-', lpad(cast({{ started_second }} as string), 11, '0'))
{%- endmacro %}


{% macro bot_threshold(name) %}
    {{ return(var('bot_rules').get(name, var('default_bot_rules')[name]) | float) }}
{% endmacro %}


{#- NULL when there is nothing to divide by. -#}
{% macro ratio(part, whole) -%}
    cast({{ part }} as double) / cast(nullif({{ whole }}, 0) as double)
{%- endmacro %}


{% macro count_where(condition) -%}
    sum(case when {{ condition }} then 1 else 0 end)
{%- endmacro %}
