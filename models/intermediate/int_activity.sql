-- The requests that can be a page view or an action, in order.
{%- set candidates -%}
    select
        requests.*,
        epoch_ms div 1000 as epoch_second  -- noqa: PRS, AL02, LT02
    from {{ ref('int_requests') }} as requests
    where
        {{ rebuilt_days() }} and not is_redelivered
        and (kind = 'page' or (kind in ('download', 'redirect', 'other') and coalesce(status, 0) < 400))
        {%- if not var('count_bots') %}
        and crawler is null
        {%- endif %}
{%- endset %}
-- Most requests are their visitor's only one in that second, and need no sorting.
with shared_seconds as (
    select
        visitor_id,
        epoch_second
    from ({{ candidates }}) as candidates
    group by visitor_id, epoch_second
    having count(*) > 1
),

-- Between files, line number and content give an order that does not depend on how they were loaded.
ranked as (
    select
        source_file,
        line_number,
        row_number() over (
            partition by candidates.visitor_id, candidates.epoch_second
            order by
                epoch_ms, line_number, path, query nulls last, method nulls last, status nulls last,
                referrer nulls last, host nulls last, ip nulls last, kind, response_ms nulls last,
                browser nulls last, os nulls last, device nulls last
        ) as place
    from ({{ candidates }}) as candidates
    inner join shared_seconds
        on candidates.visitor_id = shared_seconds.visitor_id and candidates.epoch_second = shared_seconds.epoch_second
),

ordered as (
    select
        candidates.*,
        coalesce(ranked.place, 1) as order_in_second
    from ({{ candidates }}) as candidates
    left join ranked on candidates.line_number = ranked.line_number and candidates.source_file = ranked.source_file
)

select {{ column_names() | join(', ') }} from ordered
