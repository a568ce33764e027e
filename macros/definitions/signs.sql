{#- The condition for each sign in seeds/bot_signs.csv, over the columns of int_verdicts' `facts`. -#}
{% macro sign_conditions() %}
    {% set minds_robots, minds_assets = hivetrail.bot_threshold('robots_txt') > 0, hivetrail.bot_threshold('no_assets') > 0 %}
    {{ return({
        'declared': 'declared_crawler is not null',
        'spam_referrer': 'spam_requests > 0',
        'robots_first': 'first_robots_ms = first_ms' if minds_robots else '1 = 0',
        'too_many_pages': 'pages > %d' % hivetrail.bot_threshold('pages_per_day'),
        'long_burst': 'has_long_burst and arrivals * 3 < pages',
        'mostly_errors': 'requests >= %d and client_errors >= requests * %s'
            % (hivetrail.bot_threshold('probe_requests'), hivetrail.bot_threshold('probe_error_share')),
        'failed_challenge': 'challenges > 0 and passes = 0 and clicks + scripts + images = 0',
        'too_many_beacons': 'beacons > %d' % (hivetrail.bot_threshold('pages_per_day') * 5),
        'robots': 'first_robots_ms > first_ms' if minds_robots else '1 = 0',
        'burst': 'has_burst',
        'probe': 'probes > 0',
        'beat': 'clicks = 0 and (polls >= 10 or (pages >= 30 and steady_pages * 10 >= pages * 8))',
        'group_never_proves': "not is_proven and group_proves = 'never'" if minds_assets else '1 = 0',
        'own_server': 'pages > 0 and address_own_calls > 0 and address_visitors <= 3',
        'bare_referrer': 'has_bare_referrer',
        'group_seldom_proves': "not is_proven and group_proves = 'seldom'" if minds_assets else '1 = 0',
        'old_protocol': "protocol < usual_protocol",
        'oldest_protocol': "protocol = 'HTTP/1.0' and protocol < usual_protocol and browser_year >= 2012",
        'old_browser': 'pages > 0 and not is_sent and ' ~ hivetrail.browser_age() ~ ' >= 2',
        'self_referrer': 'refers_to_itself',
        'very_old_browser': "pages > 0 and device = 'desktop' and " ~ hivetrail.browser_age() ~ ' >= 6',
        'crowded_address': 'pages > 0 and address_visitors between 5 and day_visitors / 2',
        'checked_cache': 'not is_proven and icons > 0',
        'text_browser': "browser in ('Lynx', 'Links', 'ELinks', 'w3m', 'Dillo', 'Opera Mini', 'Media app')",
        'proven_before': 'not is_proven and was_proven',
        'proven': 'is_proven',
    }) }}
{% endmacro %}


{#- The seed's rows, the weightiest first, each with its condition. -#}
{% macro signs() %}
    {% set seed, conditions, found = ref('bot_signs'), hivetrail.sign_conditions(), [] %}
    {% set is_seeded = execute and load_cached_relation(seed) %}
    {% do hivetrail.stop('Run `dbt seed` first.') if execute and not is_seeded and flags.WHICH in ['run', 'build'] %}
    {% for name, weight, rule, _ in (hivetrail.seed_rows(seed) if is_seeded else [['declared', 100, 'agent', '']]) | sort(attribute=0) %}
        {% do hivetrail.stop('The sign %s has no condition in signs.sql.' % tojson(name)) if name not in conditions %}
        {% do found.append({'name': name, 'weight': weight | int, 'rule': rule, 'condition': conditions[name]}) %}
    {% endfor %}
    {{ return(found | sort(attribute='weight', reverse=true)) }}
{% endmacro %}


{#- Roughly, in years. -#}
{% macro browser_age() -%}
    cast(substr(dt, 1, 4) as int) - browser_year
{%- endmacro %}


{#- Of int_visitor_days: the visitor loaded a page whole, or made a call that only a page's script makes. -#}
{% macro loaded_all() -%}
    (calls > 0 or (scripts > 0 and images > 0))
{%- endmacro %}


{#- Of int_visitor_days: the visitor loaded at least a part of a page's assets. One picture is too little, since many programs fetch one. -#}
{% macro loaded_some() -%}
    (calls > 0 or scripts > 0 or images > 1)
{%- endmacro %}


{#- Of int_visitor_days: what a visitor shows before any proof, as in `sent HTTP/2 current Android`. -#}
{% macro visitor_group() -%}
    concat_ws(
            ' ',
            case when is_sent then 'sent' else 'unsent' end,
            case when protocol >= 'HTTP/2' then 'HTTP/2' else 'HTTP/1' end,
            case when {{ hivetrail.browser_age() }} >= 2 then 'old' else 'current' end,
            coalesce(os, 'other')
        )
{%- endmacro %}


{#- True if under half of a group's unproven visitors can be people. If `share` of all people prove themselves, a group's
    proven visitors suggest proven * (1 - share) / share unproven people: 10 proven at a share of 0.5 suggest 10 more. -#}
{% macro has_few_people(visitors, proven) -%}
    (({{ proven }} + 1) * (1000 - human_share) * 2 < ({{ visitors }} - {{ proven }}) * human_share)
{%- endmacro %}


{#- The pages that visitors asked for themselves, on the days being rebuilt. -#}
{% macro pages_taken() -%}
    select * from ({{ hivetrail.activity_with_roles(hivetrail.rebuilt_days()) }}) as activity
    where has_time and role in ('view', 'repeat', 'reload', 'poll')
{%- endmacro %}
