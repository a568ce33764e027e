{% import 'chosen.jinja' as chosen with context -%}
with entered as (
    {{ chosen.rows_of('visit_funnels') }}
)

select
    funnel,
    steps_reached,
    went_back_from,
    count(*) as visits
from entered
group by funnel, steps_reached, went_back_from
