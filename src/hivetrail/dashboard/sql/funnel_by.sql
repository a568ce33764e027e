{% import 'chosen.jinja' as chosen with context -%}
with chosen_visits as (
    {{ chosen.visits() }}
),

described as (
    select
        visit_id,
        coalesce(nullif({{ dimensions[by] }}, ''), '(none)') as label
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
    where {{ chosen.days('entered.dt') }}
    group by described.label, entered.funnel
),

{{ chosen.top('visits desc, label', ['label'], ['visits', 'completed'], 'funnel') }}
