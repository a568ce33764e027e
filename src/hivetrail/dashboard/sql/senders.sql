-- Requests by people, and by each category of bot.
with parts as (
    select
        category as label,
        requests
    from mart_crawlers_daily
    where dt between '{{ first }}' and '{{ last }}'
    union all
    select
        'people' as label,
        -requests as requests
    from mart_crawlers_daily
    where dt between '{{ first }}' and '{{ last }}'
    union all
    select
        'people' as label,
        line_count as requests
    from mart_line_audit
    where dt between '{{ first }}' and '{{ last }}' and outcome not in ('duplicate', 'excluded')
)

select
    label,
    sum(requests) as requests
from parts
group by label
order by requests desc, label
