{% import 'chosen.jinja' as chosen with context -%}
-- The busiest visitors that one rule took for bots.
select
    bots.dt as label,
    bots.visitor_id,
    bots.signs,
    days.requests
from bot_days as bots
inner join int_visitor_days as days on bots.dt = days.dt and bots.visitor_id = days.visitor_id
where {{ chosen.days('bots.dt') }} and {{ chosen.days('days.dt') }} and bots.bot_rule = {{ of | literal }}
order by requests desc, label desc, visitor_id
limit {{ [limit, 50] | min }}
