{% import 'chosen.jinja' as chosen with context -%}
with chosen_visits as (
    {{ chosen.visits() }}
),

described as (
    select
        visit_id,
        {{ dimensions[by] }} as label
    from chosen_visits
),

totals as (
    select
        described.label,
        entered.funnel,
        count(*) as visits,
        sum(case when entered.is_complete then 1 else 0 end) as completed
    from visit_funnels as entered
    inner join described on entered.visit_id = described.visit_id
    where entered.dt between '{{ first }}' and '{{ last }}' and described.label != ''
    group by described.label, entered.funnel
),

{{ chosen.top('funnel, visits desc, label', ['label', 'funnel'], ['visits', 'completed']) }}
