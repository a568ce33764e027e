{% import 'chosen.jinja' as chosen with context -%}
-- All that one visitor did in the visits that began in the chosen days, the latest first. No other filter applies.
{%- set later_days = "dt between '%s' and cast(date_add('%s', 2) as string)" % (first, last) %}
with steps as (
    select
        visit_id,
        epoch_second,
        step as rank_in_second,
        'viewed' as action,
        {{ chosen.named('page') }} as subject,
        time_on_page,
        cast(null as decimal(18, 4)) as value
    from pageviews
    where {{ later_days }} and {{ chosen.of_visitor() }}
    union all
    select
        visit_id,
        epoch_second,
        1000000 as rank_in_second,
        'sent_event' as action,
        event as subject,
        cast(null as bigint) as time_on_page,
        value
    from events
    where {{ later_days }} and {{ chosen.of_visitor() }}
    union all
    select
        visit_id,
        epoch_second,
        1000000 + conversion_number as rank_in_second,
        'converted' as action,
        goal as subject,
        cast(null as bigint) as time_on_page,
        revenue as value
    from visit_goals
    where {{ chosen.days() }} and {{ chosen.of_visitor() }}
)

select
    steps.epoch_second,
    steps.rank_in_second,
    steps.action,
    steps.subject,
    steps.time_on_page,
    steps.value,
    case when steps.rank_in_second = 1 then visits.source end as source
from steps
inner join visits on steps.visit_id = visits.visit_id
where {{ chosen.days('visits.dt') }} and visits.{{ chosen.of_visitor() }}
order by epoch_second desc, rank_in_second desc, subject desc
limit {{ limit }}
