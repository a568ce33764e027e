-- For each search or AI company: the pages that its crawlers took, and the unpaid visits that it sent.
-- A search or AI crawler or source of no company listed here stands under its own name.
{#- Each company, with a pattern for the start of a word in its crawlers' names, and its sources in referrer_sources. #}
{%- set companies = {
    'Google': ['google|gemini-', ['google', 'gemini', 'notebooklm']],
    'Microsoft': ['bing(bot|preview)|msnbot|adidxbot|azureai|search[.]msn', ['bing', 'copilot']],
    'OpenAI': ['gptbot|chatgpt|oai-', ['chatgpt']],
    'Anthropic': ['claude|anthropic', ['claude']],
    'Perplexity': ['perplexity', ['perplexity']],
    'Meta': ['meta-external|meta-web|facebookbot', ['meta ai']],
    'Mistral': ['mistral', ['mistral']],
    'DeepSeek': ['deepseek', ['deepseek']],
    'ByteDance': ['bytespider|tiktokspider|toutiao|doubao', ['doubao', 'toutiao']],
    'Baidu': ['baidu', ['baidu', 'ernie']],
    'Sogou': ['sogou', ['sogou', 'soso']],
    'Yandex': ['yandex', ['yandex']],
    'Yahoo': ['yahoo|slurp', ['yahoo']],
    'DuckDuckGo': ['duckduck|duckassist', ['duckduckgo']],
    'Naver': ['yeti$|naver', ['naver']],
    'Huawei': ['petalbot|aspiegel', ['petal']],
    'Apple': ['applebot', ['apple']],
    'Amazon': ['amazon|amzn-', ['amazon']],
    'xAI': ['grok|xai-', ['grok']],
    'Alibaba': ['yisou|qwen|tongyi', ['shenma', 'quark', 'qwen']],
    'Tencent': ['sosospider|hunyuan|yuanbao', ['yuanbao']],
    'Moonshot': ['kimi|moonshot', ['kimi']],
    'Zhipu': ['chatglm', ['chatglm']],
    '360': ['360spider|haosou', ['360']],
    'Youdao': ['youdao', ['youdao']],
    'Brave': ['brave', ['brave']],
    'You.com': ['youbot', ['you.com']],
    'Phind': ['phind', ['phind']],
    'Kagi': ['kagi', ['kagi']],
    'Mojeek': ['mojeek', ['mojeek']],
    'Qwant': ['qwant', ['qwant']],
    'Seznam': ['seznam', ['seznam']],
    'Coc Coc': ['coccoc', ['coccoc']],
    'Kakao': ['daum|kakao', ['daum']],
    'Mail.ru': ['mail[.]ru', ['mail.ru']],
    'Ask': ['ask jeeves|teoma', ['ask']],
    'Cohere': ['cohere', ['cohere']],
    'Common Crawl': ['ccbot', ['common crawl']],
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

categories as (
    select * from {{ ref('mart_crawlers_daily') }} where {{ rebuilt_days() }}
),

parts as (
    select
        crawled.dt,
        case
            {%- for company, names in companies.items() %}
            when lower(crawled.crawler) rlike '(^|[^a-z])({{ names[0] }})' then '{{ company }}'
            {%- endfor %}
            when categories.category in ('search', 'ai') then crawled.crawler
        end as company,
        crawled.requests as pages_crawled,
        0 as visits
    from crawled
    inner join categories on crawled.dt = categories.dt and crawled.crawler = categories.crawler
    union all
    select
        dt,
        case
            {%- for company, names in companies.items() %}
            when source in ({{ literals(names[1]) }}) then '{{ company }}'
            {%- endfor %}
            else source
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
