{% import 'chosen.jinja' as chosen with context -%}
-- The views just before or just after those of one page.
with page_views as (
    {{ chosen.rows_of('pageviews') }}
),

moves as (
    {%- if side == 'before' %}
    select {{ chosen.named('page') }} as label
    from page_views
    where next_page = {{ page | literal }} or concat(next_host, next_page) = {{ page | literal }}
    union all
    select '(entered here)' as label
    from page_views
    where is_entry and (page = {{ page | literal }} or concat(host, page) = {{ page | literal }})
    {%- else %}
    select coalesce({{ chosen.named('next_page', 'next_host') }}, '(left)') as label
    from page_views
    where page = {{ page | literal }} or concat(host, page) = {{ page | literal }}
    {%- endif %}
),

totals as (
    select
        label,
        count(*) as pv
    from moves
    group by label
),

{{ chosen.top('pv desc, label', ['label'], ['pv']) }}
