{% import 'chosen.jinja' as chosen with context -%}
-- Requests by people, and by each category of bot.
with parts as (
    select
        category as label,
        requests
    from mart_crawlers_daily
    where {{ chosen.days() }}
    union all
    select
        'people' as label,
        -requests as requests
    from mart_crawlers_daily
    where {{ chosen.days() }}
    union all
    select
        'people' as label,
        line_count as requests
    from mart_line_audit
    where {{ chosen.days() }} and outcome not in ('duplicate', 'excluded')
)

select
    label,
    sum(requests) as requests
from parts
group by label
order by requests desc, label
