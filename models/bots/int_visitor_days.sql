-- One row per day and visitor, with the facts that the signs of a person or a program are made from.
with requests as (
    select
        dt,
        visitor_id,
        -- A connection that sent no request sent no agent either, which says nothing of a person
        -- who shares its visitor id.
        coalesce(
            min(case when kind != 'no_request' and crawler != '(no agent)' then crawler end),
            min(case when kind != 'no_request' then crawler end),
            case when count(*) = count(crawler) then min(crawler) end
        ) as declared_crawler,
        {%- for total, names in {
            'min': ['ip', 'agent_key', 'browser', 'os', 'device', 'first_ms', 'first_robots_ms'],
            'max': ['browser_year', 'protocol', 'last_script_ms'],
            'sum': [
                'client_errors', 'scripts', 'images', 'icons', 'calls', 'probes', 'challenges', 'passes', 'own_calls',
                'spam_requests',
            ],
        }.items() %}
        {%- for name in names %}
        {{ total }}({{ name }}) as {{ name }},
        {%- endfor %}
        {%- endfor %}
        sum(case when kind = 'beacon' then requests else 0 end) as beacons,
        sum(requests) as requests
    from {{ ref('int_request_counts') }}
    where {{ rebuilt_days() }} and is_counted
    group by dt, visitor_id
),

pages as (
    {{ pages_taken() }}
),

behaviour as (
    select
        dt,
        visitor_id,
        min(host) as host,
        {{ count_where("role != 'poll'") }} as pages,
        {{ count_where("role = 'poll'") }} as polls,
        {{ count_where('referrer_url != ' ~ local_url()) }} as clicks,
        {{ any_row("referrer_channel not in ('internal', 'referral', 'spam')"
            " or coalesce(click_id, implied_source) is not null") }} as is_sent,
        -- Browsers send a whole URL, and a page cannot have led to itself before it was opened.
        {{ any_row("order_in_second = 1 and referrer_url = " ~ local_url()) }} as refers_to_itself,
        {{ any_row("referrer_url = '/' and referrer not like '%/'") }} as has_bare_referrer,
        min(hour(requested_at) * 60 + minute(requested_at)) = 1439 as came_at_midnight
    from pages
    group by dt, visitor_id
),

pace as (
    select * from {{ ref('int_paces') }} where {{ rebuilt_days() }}
),

visitors as (
    select
        requests.*,
        {%- for name in ['pages', 'polls', 'clicks', 'steady_pages', 'arrivals'] %}
        coalesce({{ name }}, 0) as {{ name }},
        {%- endfor %}
        {%- for name in ['is_sent', 'refers_to_itself', 'has_bare_referrer', 'came_at_midnight'] %}
        {{ is_true(name) }} as {{ name }},
        {%- endfor %}
        {{ is_true('has_burst') }} as has_burst,
        {{ is_true('has_long_burst') }} as has_long_burst,
        behaviour.host
    from requests
    left join behaviour on requests.dt = behaviour.dt and requests.visitor_id = behaviour.visitor_id
    left join pace on requests.dt = pace.dt and requests.visitor_id = pace.visitor_id
)

select * from visitors
