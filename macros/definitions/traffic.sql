{#- The figures of a group of visits. -#}
{% macro visit_figures() -%}
    count(*) as visits,
        count(distinct visitor_id) as uv,
        sum(pageviews) as pv,
        {{ count_where('is_bounce') }} as bounces,
        sum(conversions) as conversions,
        sum(revenue) as revenue,
        {{ count_where('conversions > 0') }} as converted_visits,
        sum(orders) as orders,
        {{ ratio(count_where('conversions > 0'), 'count(*)') }} as conversion_rate,
        {{ ratio('sum(revenue)', 'sum(orders)') }} as avg_order_value
{%- endmacro %}


{#- The figures of a group of int_visitor_hours. -#}
{% macro traffic_figures() -%}
    sum(pv) as pv,
        count(distinct visitor_id) as uv,
        count(distinct {{ lasting_key('ip') }}) as ips,
        sum(visits) as visits,
        sum(bounces) as bounces,
        sum(new_visitors) as new_visitors,
        {{ ratio('sum(bounces)', 'sum(visits)') }} as bounce_rate,
        {{ ratio('sum(pv)', 'count(distinct visitor_id)') }} as pages_per_visitor,
        {{ ratio('sum(visit_pages)', 'sum(visits)') }} as pages_per_visit,
        {{ ratio('sum(visit_seconds)', 'sum(visits)') }} as avg_visit_seconds
{%- endmacro %}


{#- When each visitor first came: all of them, or those that came on the days that fit a condition. -#}
{% macro first_visits(days=none) -%}
    select history.visitor_id, min(history.epoch_second) as epoch_second, min(history.dt) as dt
    from {{ ref('int_landings').render() }} as history
    {%- if days %}
    inner join (select distinct visitor_id from {{ ref('int_landings').render() }} where {{ days }}) as seen
        on history.visitor_id = seen.visitor_id
    {%- endif %}
    where history.step = 1
    group by history.visitor_id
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
