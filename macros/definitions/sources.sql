{#- Known sources under every name that a utm_source or a cost may use: `google`, `google.com`. -#}
{% macro source_names() -%}
    select
        spelling,
        min(source) as known_source,
        min(channel) as known_channel
    from (
        select
            lower(source) as spelling,
            source,
            channel
        from {{ ref('referrer_sources') }}
        union all
        select
            regexp_replace(lower(host), '[*]$', 'com') as spelling,
            source,
            channel
        from {{ ref('referrer_sources') }}
    ) as spellings
    where channel in ('ai', 'email', 'search', 'social')
    group by spelling
{%- endmacro %}


{% macro source_spelling(column) -%}
    case lower({{ column }})
        {%- for short, name in {
            'fb': 'facebook', 'meta': 'facebook', 'ig': 'instagram', 'yt': 'youtube', 'tw': 'twitter',
            'x': 'twitter', 'li': 'linkedin', 'adwords': 'google', 'gmb': 'google', 'openai': 'chatgpt',
        }.items() %}
        when '{{ short }}' then '{{ name }}'
        {%- endfor %}
        else regexp_replace(lower({{ column }}), '^www[.]', '')
    end
{%- endmacro %}


{#- The channel or the source that a click id implies. The parser finds the ids. -#}
{% macro click_id_implies(field) -%}
    case
        {%- for source, channel, names in var('click_ids') %}
        when click_id in ({{ hivetrail.literals(names) }}) then {{ hivetrail.literal(channel if field == 'channel' else source) }}
        {%- endfor %}
    end
{%- endmacro %}


{#- True for visits that cannot have been paid for, such as those from a search's ordinary results. -#}
{% macro is_free_traffic() -%}
    (channel = 'search' or (channel in ('social', 'ai') and campaign is null))
{%- endmacro %}


{#- The channel of a landing URL's tags, or NULL if it has none. -#}
{% macro tagged_channel() -%}
    {%- set is_paid = "utm_medium rlike '^(cp[acmv]|ppc|sem|paid.*|retargeting)$'" -%}
    {%- set kind_of_source = 'coalesce(known_channel, referrer_channel)' -%}
    case
        when utm_medium rlike '^(paid.?social|social.?paid)$' and click_id is null then 'paid_social'
        when {{ is_paid }} and {{ kind_of_source }} = 'social' and click_id is null then 'paid_social'
        when utm_medium rlike '^(display|banner|cpm|cpv|expandable|interstitial|retargeting)$' then 'display'
        when click_id is not null then {{ hivetrail.click_id_implies('channel') }}
        when {{ is_paid }} and {{ kind_of_source }} = 'search' then 'paid_search'
        when utm_medium rlike '^(cpc|ppc|sem|paid.?search)$' then 'paid_search'
        when utm_medium rlike '^(e.?mail|newsletter|edm)$' or utm_source rlike '^e.?mail$' then 'email'
        when utm_medium rlike '^(social|social.?(media|network)|organic.?social|sm)$' then 'social'
        when known_channel != 'search' or (known_channel = 'search' and utm_medium is null) then known_channel
        when utm_medium = 'organic' then 'search'
        when coalesce(utm_source, utm_medium, utm_campaign, utm_term) is not null then 'campaign'
    end
{%- endmacro %}


{#- The social network whose app this browser is part of. -#}
{% macro app_of(browser) -%}
    case {{ browser }}
        {%- for name, source in {
            'Instagram': 'instagram', 'Facebook': 'facebook', 'Facebook Messenger': 'facebook', 'TikTok': 'tiktok',
            'LinkedIn': 'linkedin', 'Pinterest': 'pinterest', 'Snapchat': 'snapchat', 'Twitter': 'twitter', 'LINE': 'line',
        }.items() %} when '{{ name }}' then '{{ source }}'{% endfor %} end
{%- endmacro %}
