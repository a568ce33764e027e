{% import 'chosen.jinja' as chosen with context -%}
with chosen_visits as (
    {{ chosen.visits() }}
)

select
    cast(started_at as string) as label,
    visitor_id as filter_value,
    source,
    {{ chosen.named('entry_page') }} as entry_page,
    country,
    pageviews as pv,
    duration_seconds as visit_length,
    conversions
from chosen_visits
{%- if search %}
where {{ chosen.may_be_found(['started_at', 'source', 'host', 'entry_page', 'country']) }}
{%- endif %}
order by label desc, filter_value
limit {{ limit }}
