-- For each search or AI company: the pages that its crawlers took, and the unpaid visits that it sent.
{#- Each company, with a pattern for the start of a word in its crawlers' names, and its sources in referrer_sources. #}
{%- set companies = {
    'Google': ['google', ['google', 'gemini']],
    'Microsoft': ['bing(bot|preview)|msnbot|adidxbot|search[.]msn', ['bing', 'copilot']],
    'OpenAI': ['gptbot|chatgpt|oai-', ['chatgpt']],
    'Anthropic': ['claude|anthropic', ['claude']],
    'Perplexity': ['perplexity', ['perplexity']],
    'Meta': ['meta-external|meta-web', ['meta ai']],
    'Mistral': ['mistral', ['mistral']],
    'DeepSeek': ['deepseek', ['deepseek']],
    'ByteDance': ['bytespider|doubao', ['doubao', 'toutiao']],
    'Baidu': ['baidu', ['baidu', 'ernie']],
    'Sogou': ['sogou', ['sogou']],
    'Yandex': ['yandex', ['yandex']],
    'Yahoo': ['yahoo|slurp', ['yahoo']],
    'DuckDuckGo': ['duckduck|duckassist', ['duckduckgo']],
    'Naver': ['yeti$|naver', ['naver']],
    'Huawei': ['petalbot', ['petal']],
    'Apple': ['applebot', ['apple']],
    'Amazon': ['amazonbot', ['amazon']],
} %}
with crawled as (
    select
        dt,
        crawler,
        sum(requests) as requests
    from {{ ref('mart_crawler_pages_daily') }}
    where {{ rebuilt_days() }}
    group by dt, crawler
),

parts as (
    select
        dt,
        case
            {%- for company, names in companies.items() %}
            when lower(crawler) rlike '(^|[^a-z])({{ names[0] }})' then '{{ company }}'
            {%- endfor %}
        end as company,
        requests as pages_crawled,
        0 as visits
    from crawled
    union all
    select
        dt,
        case
            {%- for company, names in companies.items() %}
            when source in ({{ literals(names[1]) }}) then '{{ company }}'
            {%- endfor %}
        end as company,
        0 as pages_crawled,
        visits
    from {{ ref('mart_sources_daily') }}
    where {{ rebuilt_days() }} and channel in ('search', 'ai')
),

totals as (
    select
        dt,
        company,
        sum(pages_crawled) as pages_crawled,
        sum(visits) as visits
    from parts
    where company is not null
    group by dt, company
)

select * from totals
