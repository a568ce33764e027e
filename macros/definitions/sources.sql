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
    where channel != 'referral'
    group by spelling
{%- endmacro %}


{% macro source_spelling(column) -%}
    regexp_replace(lower({{ column }}), '^www[.]', '')
{%- endmacro %}


{#- The channel or the source that a click id implies. The parser finds the ids. -#}
{% macro click_id_implies(field) -%}
    case
        {%- for source, channel, names in [
            ['google', 'paid_search', ['gclid', 'gbraid', 'wbraid']], ['bing', 'paid_search', ['msclkid']],
            ['baidu', 'paid_search', ['bd_vid']], ['yandex', 'paid_search', ['yclid']],
            ['360', 'paid_search', ['qhclickid']], ['sogou', 'paid_search', ['sg_vid']],
            ['tiktok', 'paid_social', ['ttclid']], ['twitter', 'paid_social', ['twclid']],
            ['linkedin', 'paid_social', ['li_fat_id']], ['tencent', 'paid_social', ['gdt_vid']],
            ['reddit', 'paid_social', ['rdt_cid']], ['mailchimp', 'email', ['mc_cid']],
            ['google', 'campaign', ['dclid']],
        ] %}
        when click_id in ({{ literals(names) }}) then '{{ channel if field == 'channel' else source }}'
        {%- endfor %}
    end
{%- endmacro %}


{#- The channel of a landing URL's tags, or NULL if it has none. -#}
{% macro tagged_channel() -%}
    {%- set is_paid = "utm_medium rlike '^(cp[acmv]|ppc|sem|paid.*|retargeting)$'" -%}
    case
        when click_id is not null then {{ click_id_implies('channel') }}
        when utm_medium rlike '^(paid.?social|social.?paid)$' then 'paid_social'
        when {{ is_paid }} and coalesce(known_channel, referrer_channel) = 'social' then 'paid_social'
        when {{ is_paid }} and coalesce(known_channel, referrer_channel) = 'search' then 'paid_search'
        when utm_medium rlike '^(cpc|ppc|sem|paid.?search)$' then 'paid_search'
        when utm_medium rlike '^(e.?mail|newsletter|edm)$' or utm_source rlike '^e.?mail$' then 'email'
        when known_channel is not null then known_channel
        when coalesce(utm_source, utm_medium, utm_campaign, utm_term) is not null then 'campaign'
    end
{%- endmacro %}
