{% import 'chosen.jinja' as chosen with context -%}
with totals as (
    select
        crawler as label,
        min(category) as category,
        min(bot_rule) as bot_rule,
        sum(requests) as requests,
        sum(bytes) as bytes
    from mart_crawlers_daily
    where {{ chosen.days() }}
    group by crawler
),

{{ chosen.top('requests desc, label', ['label', 'category', 'bot_rule'], ['requests', 'bytes']) }}
