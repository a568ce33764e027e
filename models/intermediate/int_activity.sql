-- The requests that can be a page view or an action, in order.
-- Between files, line number and content give an order that does not depend on how they were loaded.
{%- set order = [
    'line_number', 'path', 'query nulls last', 'method nulls last', 'status nulls last',
    'referrer nulls last', 'host nulls last', 'ip nulls last', 'kind', 'response_ms nulls last',
    'browser nulls last', 'os nulls last', 'device nulls last',
] %}
{%- set candidates %}
select
    requests.*,
    epoch_ms div 1000 as epoch_second
from {{ ref('int_requests') }} as requests
where
    {{ rebuilt_days() }} and is_counted
    and case
        when kind = 'page' then true
        when kind = 'asset' then {{ matches(target_patterns(), is_action=true) }}
        else kind in ('download', 'redirect', 'other') and coalesce(status, 0) < 400
    end
    {{ '' if var('count_bots') else 'and crawler is null' }}
{%- endset %}
with ordered as (
    {{ adapter.dispatch('with_order_in_second', 'hivetrail')(candidates, order | join(', ')) }}  -- noqa: PRS
)

select {{ column_names() | join(', ') }} from ordered
