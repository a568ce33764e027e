{#- The traffic figures for each period. `keys` gives the period's columns, as expressions over
    `dt` and `happened_at`. -#}
{% macro traffic_by(keys) -%}
{%- set names = keys | join(', ') -%}
{%- set period -%}
    {%- for name, expression in keys.items() %}{{ expression }} as {{ name }},
        {% endfor -%}
{%- endset -%}
with page_views as (
    select
        {{ period }}visitor_id,
        ip
    from (
        select
            dt,
            viewed_at as happened_at,
            visitor_id,
            ip
        from {{ ref('pageviews') }}
        where {{ rebuilt_days() }}
    ) as timed
),

visits as (
    select
        {{ period }}is_bounce,
        is_new,
        pageviews,
        duration_seconds
    from (
        select
            dt,
            started_at as happened_at,
            is_bounce,
            is_new,
            pageviews,
            duration_seconds
        from {{ ref('visits') }}
        where {{ rebuilt_days() }}
    ) as timed
),

-- Grouping first spreads the work. count(distinct) would send a whole period to one reducer.
by_visitor as (
    select
        {{ names }},
        count(*) as pv
    from page_views
    group by {{ names }}, visitor_id
),

by_address as (
    select {{ names }}
    from page_views
    where ip is not null
    group by {{ names }}, ip
),

parts as (
    select {{ names }}, pv, 1 as uv, 0 as ips, 0 as visits, 0 as bounces, 0 as new_visitors, 0 as visit_pages, 0 as visit_seconds
    from by_visitor
    union all
    select {{ names }}, 0 as pv, 0 as uv, 1 as ips, 0 as visits, 0 as bounces, 0 as new_visitors, 0 as visit_pages, 0 as visit_seconds
    from by_address
    union all
    select
        {{ names }}, 0 as pv, 0 as uv, 0 as ips, 1 as visits,
        case when is_bounce then 1 else 0 end as bounces,
        case when is_new then 1 else 0 end as new_visitors,
        pageviews as visit_pages,
        duration_seconds as visit_seconds
    from visits
),

figures as (
    select
        {{ names }},
        sum(pv) as pv,
        sum(uv) as uv,
        sum(ips) as ips,
        sum(visits) as visits,
        sum(bounces) as bounces,
        sum(new_visitors) as new_visitors,
        {{ ratio('sum(bounces)', 'sum(visits)') }} as bounce_rate,
        {{ ratio('sum(pv)', 'sum(uv)') }} as pages_per_visitor,
        {{ ratio('sum(visit_pages)', 'sum(visits)') }} as pages_per_visit,
        {{ ratio('sum(visit_seconds)', 'sum(visits)') }} as avg_visit_seconds
    from parts
    group by {{ names }}
)

select * from figures
{%- endmacro %}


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
