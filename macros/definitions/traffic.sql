{#- The figures of a group of visits. -#}
{% macro visit_figures() -%}
    count(*) as visits,
        count(distinct visitor_id) as uv,
        sum(pageviews) as pv,
        {{ count_where('is_bounce') }} as bounces,
        sum(conversions) as conversions,
        sum(revenue) as revenue
{%- endmacro %}


{#- An array of the names of the segments that a visit is in, and empty text for the others. -#}
{% macro segments_of_visit() -%}
    array(
        {%- for name, condition in var('segments').items() %}
        case when ({{ condition }}) then {{ literal(name) }} else '' end,
        {%- endfor %}
        ''
    )
{%- endmacro %}


{#- The Monday of a day's week. 5 January 1970 was one. -#}
{% macro week_start(day) -%}
    cast(date_sub({{ day }}, cast(pmod(datediff({{ day }}, '1970-01-05'), 7) as int)) as string)
{%- endmacro %}


{% macro depth() -%}
    case
            when pageviews <= 2 then cast(pageviews as string)
            when pageviews <= 4 then '3-4'
            when pageviews <= 9 then '5-9'
            else '10+'
        end
{%- endmacro %}
