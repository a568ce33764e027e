-- The forms, final pages and events that people reached, as patterns for goals.
with page_views as (
    select
        dt,
        visitor_id,
        page,
        epoch_second
    from pageviews
    where dt between '{{ first }}' and '{{ last }}'
),

candidates as (
    select
        dt,
        visitor_id,
        epoch_second,
        case when method = 'POST' and kind != 'beacon' then split(referrer_url, '[?]')[0] end as form_page,
        case
            when event != 'view' then concat('event:', event)
            else concat(
                case when method = 'POST' then 'POST ' else '' end,
                -- A part with a number, or one that was scrubbed, differs from order to order.
                regexp_replace(coalesce(scrubbed_path, path), '/([^/]*([0-9]{2}|[(])[^/]*|[0-9][^/]*)', '/*'),
                -- A script such as /index.php does many things, and its first parameter says which.
                case
                    when method = 'POST' and path rlike '^/$|[.]php$' and query rlike '^[A-Za-z_-]+=[A-Za-z_/-]+(&|$)'
                        then concat('?', split(query, '&')[0], '*')
                    else ''
                end
            )
        end as pattern
    from int_activity
    where
        dt between '{{ first }}' and '{{ last }}' and case
            when event != 'view' then event not in ('leave', 'outbound')
            when method = 'POST' then kind != 'excluded' and referrer_url not like '%/wp-admin%'
            else
                kind in ('page', 'beacon') and referrer is not null and length(path) <= 80 and (
                    path rlike '(?i)[^a-z](thanks?|thankyou|danke|merci|gracias|grazie|obrigado|bedankt)([^a-z]|$)'
                    or path rlike '(?i)[^a-z](success|confirmation|confirmed|subscribed|registered)([^a-z]|$)'
                    or path rlike '(?i)[^a-z](order-?(received|placed|complete)|checkout|purchase)([^a-z]|$)'
                )
        end
),

first_requests as (
    select
        dt,
        visitor_id,
        pattern,
        form_page,
        min(epoch_second) as first_second,
        count(*) as requests
    from candidates
    group by dt, visitor_id, pattern, form_page
),

-- Only people have page views.
by_visitor as (
    select
        pattern,
        asked.visitor_id,
        max(requests) as requests,
        max(case when page = form_page and first_second - epoch_second between 0 and 4 then 1 else 0 end)
            as came_at_once
    from first_requests as asked
    inner join page_views on asked.dt = page_views.dt and asked.visitor_id = page_views.visitor_id
    group by pattern, asked.visitor_id
)

-- A person takes a while to fill in a form, and sends it once or twice. A page's script posts at once, or often.
select
    pattern,
    count(*) as visitors
from by_visitor
group by pattern
having sum(requests) <= count(*) * 5 and sum(came_at_once) * 2 <= count(*) and length(pattern) <= 100
order by visitors desc, pattern
limit 100
