{#- The CTEs that place requests in visits. They follow one named page_views, and the last is named `placed`.

    `requests` names a CTE with dt, visitor_id, epoch_second, order_in_second and `columns`, whose types are given.
    `placed` has those too, with visit_id and visit_dt, and leaves out a request that is in no visit.

    A request belongs to the visit of the latest view of that day or the day before, however long the pause, unless
    `longest_pause` gives a limit in seconds. Without such a view, it belongs to the visit that it leads to, as when
    a form was left open for days. Only the visitors who made such requests are sorted. -#}
{% macro placed_in_visits(requests, columns, longest_pause=none) -%}
{%- set next_minute = 'partition by visitor_id order by epoch_second range between current row and 60 following' -%}
{%- set follows_a_view = 'epoch_second - last_view_second < %d' % longest_pause if longest_pause
    else 'datediff(dt, last_view_dt) <= 1' -%}
acting as (
    select distinct visitor_id from {{ requests }}
),

timeline as (
    select
        page_views.dt,
        page_views.visitor_id,
        page_views.epoch_second,
        0 as order_in_second,
        {%- for name, type in columns.items() %}
        cast(null as {{ type }}) as {{ name }},
        {%- endfor %}
        page_views.visit_id,
        page_views.visit_dt
    from page_views
    inner join acting on page_views.visitor_id = acting.visitor_id
    union all
    select
        dt,
        visitor_id,
        epoch_second,
        order_in_second,
        {{ columns | join(', ') }},
        cast(null as string) as visit_id,
        cast(null as string) as visit_dt
    from {{ requests }}
),

neighbours as (
    select
        timeline.*,
        max(visit_id) over so_far as last_visit_id,
        max(visit_dt) over so_far as last_visit_dt,
        max(case when visit_id is not null then dt end) over so_far as last_view_dt,
        {%- if longest_pause %}
        max(case when visit_id is not null then epoch_second end) over so_far as last_view_second,
        {%- endif %}
        min(visit_id) over ({{ next_minute }}) as next_visit_id,
        min(visit_dt) over ({{ next_minute }}) as next_visit_dt
    from timeline
    window so_far as (
        partition by visitor_id order by epoch_second, order_in_second
        rows between unbounded preceding and current row
    )
),

placed as (
    select
        dt,
        visitor_id,
        epoch_second,
        order_in_second,
        {{ columns | join(', ') }},
        case when {{ follows_a_view }} then last_visit_id else next_visit_id end as visit_id,
        case when {{ follows_a_view }} then last_visit_dt else dt end as visit_dt
    from neighbours
    where neighbours.visit_id is null and ({{ follows_a_view }} or next_visit_dt = dt)
)
{%- endmacro %}
