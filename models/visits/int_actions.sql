-- One row per action of a person and goal or funnel step that it matches.
select
    dt,
    person_id as visitor_id,
    visitor_id as sender_id,
    epoch_second,
    order_in_second,
    role,
    target_number,
    -- A goal on a page that shows the result of an order must not convert again when it is reloaded.
    case when role = 'view' then {{ local_url() }} end as url,
    follows_post or {{ is_true("referrer_channel = 'internal' and referrer_source is not null") }} as is_result,
    {{ is_true("referrer is null or referrer_channel = 'internal'") }}
    and coalesce(utm_source, utm_campaign, click_id) is null as may_be_reload
from (
    select * from ({{ peoples_activity(rebuilt_days()) }}) as activity
    where
        coalesce(status, 0) < 400 and {{ matches(target_patterns(), is_action=true) }}
        -- A page's own call may report a sale, or show its result. A page fetched in case of a click does not.
        and (
            role in ('view', 'action')
            or (role = 'call' and (follows_post or path rlike '(?i)api|ajax|pixel|track|beacon|collect|event|conver'))
        )
) as matching
    lateral view explode({{ matched_targets() }}) targets as target_number
where target_number > 0
