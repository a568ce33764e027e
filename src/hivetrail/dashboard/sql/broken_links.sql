{% import 'chosen.jinja' as chosen with context -%}
-- Missing pages that people met, with the top referrer of the day on which most did.
with missing as (
    select
        {{ chosen.named('path') }} as full_path,
        people_requests,
        top_referrer,
        row_number() over (
            partition by {{ chosen.named('path') }}
            order by case when top_referrer is null then 1 else 0 end, people_requests desc, dt, status
        ) as day_rank
    from mart_errors_daily
    where {{ chosen.days() }} and status in (404, 410) and people_requests > 0
),

{% if known_days %}
-- The summary lists only those that nobody met in the days before.
known as (
    select distinct {{ chosen.named('path') }} as full_path
    from mart_errors_daily
    where
        dt >= cast(date_sub('{{ first }}', {{ known_days }}) as string) and dt < '{{ first }}'
        and status in (404, 410) and people_requests > 0
),

fresh as (
    select missing.*
    from missing
    left join known on missing.full_path = known.full_path
    where known.full_path is null
),
{% endif %}

totals as (
    select
        full_path as label,
        max(case when day_rank = 1 then top_referrer end) as referrer,
        sum(people_requests) as requests
    from {{ 'fresh' if known_days else 'missing' }}
    group by full_path
),

{{ chosen.top(
    'case when referrer is null then 1 else 0 end, requests desc, label', ['label', 'referrer'], ['requests']
) }}
