-- One row per action of a person and goal or funnel step that it matches.
with matching as (
    select * from ({{ peoples_activity(rebuilt_days()) }}) as activity
    where
        (kind = 'beacon' or coalesce(status, 0) < 400) and {{ matches(target_patterns(), is_action=true) }}
        -- A page's own call may report a sale, or show its result. A page fetched in case of a click does not.
        and (
            role in ('view', 'action', 'event')
            or (role = 'call' and (follows_post or path rlike '(?i)api|ajax|pixel|track|beacon|collect|event|conver'))
        )
),

matched as (
    select
        {%- for name in [
            'dt', 'person_id', 'visitor_id', 'epoch_second', 'order_in_second', 'role', 'ip', 'path', 'query',
            'follows_post', 'referrer', 'referrer_channel', 'referrer_source', 'utm_source', 'utm_campaign', 'click_id',
        ] %}
        {{ name }},
        {%- endfor %}
        target_number,
        {{ order_parameter('value_from', 'v') }} as logged_value,
        {{ order_parameter('once_per', 'id') }} as logged_order
    from
        matching
            lateral view explode({{ matched_targets() }}) targets as target_number
    where target_number > 0
)

select
    dt,
    person_id as visitor_id,
    visitor_id as sender_id,
    epoch_second,
    order_in_second,
    role,
    target_number,
    case when logged_value is not null then {{ amount('logged_value') }} end as order_value,
    {{ lasting_key('logged_order') }} as order_key,
    -- A goal on a page that shows the result of an order must not convert again when it is reloaded.
    case when role = 'view' then {{ local_url() }} end as url,
    follows_post or {{ is_true("referrer_channel = 'internal' and referrer_source is not null") }} as is_result,
    {{ is_true("referrer is null or referrer_channel = 'internal'") }}
    and coalesce(utm_source, utm_campaign, click_id) is null as may_be_reload
from matched
