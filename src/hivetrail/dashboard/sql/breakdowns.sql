{% import 'chosen.jinja' as chosen with context -%}
-- Visits by each of their attributes, in one pass. Empty text leaves a visit out of that list.
{%- set lists = [
    'channel', 'source', 'campaign', 'keyword', 'assistant', 'entry_page', 'exit_page',
    'visitor_type', 'depth', 'device', 'browser', 'os', 'country', 'city',
] %}
with chosen_visits as (
    {{ chosen.visits(first) }}
),

described as (
    select
        channel,
        source,
        {{ chosen.named('entry_page') }} as entry_page,
        {{ chosen.named('exit_page', 'exit_host') }} as exit_page,
        is_bounce,
        conversions,
        coalesce(campaign, '') as campaign,
        coalesce(keyword, '') as keyword,
        case when channel = 'ai' then source else '' end as assistant,
        case when is_new then 'new' else 'returning' end as visitor_type,
        case when pageviews < 10 then cast(pageviews as string) else '10+' end as depth,
        coalesce(device, '(unknown)') as device,
        coalesce(browser, '(unknown)') as browser,
        coalesce(os, '(unknown)') as os,
        coalesce(country, '(unknown)') as country,
        concat_ws(', ', city, region) as city
    from chosen_visits
),

grouped as (
    select
        case
            {%- for name in lists %}
            when {{ name }} is not null then '{{ name }}'
            {%- endfor %}
        end as list_name,
        coalesce({{ lists | join(', ') }}) as label,
        count(*) as visits,
        sum(case when is_bounce then 1 else 0 end) as bounces,
        sum(conversions) as conversions
    from described
    group by
        {{ lists | join(', ') }}
        grouping sets ({{ lists | join(', ') }})
),

totals as (
    select * from grouped where label != ''
),

{{ chosen.top('visits desc, label', ['label'], ['visits', 'bounces', 'conversions'], 'list_name') }}
