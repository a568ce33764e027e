-- Each request with its visitor. Windows and joins are within a day, so a filter on dt reaches the tables.
{%- set late_ids = ref('int_late_ids') %}
with requests as (
    {{ marked_requests() }}
),

identified as (
    select
        requests.*,
        {{ is_true("not is_redelivered and coalesce(hint, '') != 'elsewhere'") }} as is_counted,
        {{ 'coalesce(account_id, late.visitor_id, client_id)' if id_lookahead_days() else 'client_id' }} as visitor_id
    from requests
    {%- if id_lookahead_days() %}
    left join {{ late_ids }} as late
        on requests.dt = late.dt and requests.line_number = late.line_number and requests.source_file = late.source_file
    {%- endif %}
)

select * from identified
