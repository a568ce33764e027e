{% import 'chosen.jinja' as chosen with context -%}
-- Visits by each of the `lists`, in one pass. Empty text leaves a visit out of that list.
{%- set values = dict(
    dimensions, entry_page=chosen.named('entry_page'), exit_page=chosen.named('exit_page', 'exit_host'),
    depth=hivetrail.depth()
) %}
with chosen_visits as (
    {{ chosen.visits() }}
),

described as (
    select
        {%- for name in lists %}
        {{ values[name] }} as by_{{ name }},
        {%- endfor %}
        is_bounce,
        conversions,
        revenue,
        orders
    from chosen_visits
),

grouped as (
    select
        case
            {%- for name in lists %}
            when by_{{ name }} is not null then '{{ name }}'
            {%- endfor %}
        end as list_name,
        coalesce(by_{{ lists | join(', by_') }}, '') as label,
        count(*) as visits,
        sum(case when is_bounce then 1 else 0 end) as bounces,
        {{ hivetrail.outcome_sums() }}
    from described
    group by
        by_{{ lists | join(', by_') }}
        grouping sets (by_{{ lists | join(', by_') }})
),

totals as (
    select * from grouped where label != ''
),

{{ chosen.top('visits desc, label', ['label'], ['visits', 'bounces'] + chosen.outcomes, 'list_name') }}
