-- The requests that can be a page view or an action, in order.
with requests as (
    select * from {{ ref('int_requests') }} where {{ rebuilt_days() }}
),

candidates as (
    select
        requests.*,
        epoch_ms div 1000 as epoch_second  -- noqa: PRS, AL02, LT02
    from requests
    where
        not is_redelivered
        and (kind = 'page' or (kind in ('download', 'redirect', 'other') and coalesce(status, 0) < 400))
        {%- if not var('count_bots') %}
        and crawler is null
        {%- endif %}
),

-- Between files, line number and content give an order that does not depend on how they were loaded.
ordered as (
    select
        candidates.*,
        row_number() over (
            partition by visitor_id, epoch_second
            order by
                epoch_ms, line_number, path, query nulls last, method nulls last, status nulls last,
                referrer nulls last, host nulls last, ip nulls last, kind, response_ms nulls last,
                browser nulls last, os nulls last, device nulls last
        ) as order_in_second
    from candidates
)

select {{ column_names() | join(', ') }} from ordered
