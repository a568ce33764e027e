{% import 'chosen.jinja' as chosen with context -%}
with entered as (
    {{ chosen.of_visits('visit_funnels') }}
)

{{ hivetrail.funnel_step_figures(longest_funnel) }}
