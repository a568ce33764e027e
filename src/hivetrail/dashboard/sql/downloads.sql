{% import 'chosen.jinja' as chosen with context -%}
with totals as (
    select
        {{ chosen.named('path') }} as label,
        sum(downloads) as downloads,
        sum(bytes) as bytes
    from mart_downloads_daily
    where dt between '{{ first }}' and '{{ last }}'
    group by {{ chosen.named('path') }}
),

{{ chosen.top('downloads desc, label', ['label'], ['downloads', 'bytes']) }}
