{#- A query's requests, each with its place among its visitor's requests of that second.

    Where a log was cut in the middle of a second, the piece that began earlier that day comes first. -#}
{% macro hive__with_order_in_second(requests, order) -%}
    select
        requests.*,
        row_number() over (
            partition by requests.visitor_id, requests.epoch_second
            order by requests.epoch_ms, pieces.first_ms, pieces.last_ms, {{ order }}
        ) as order_in_second
    from ({{ requests }}) as requests
    left join (
        select source_file as piece_file, dt as piece_day, min(first_ms) as first_ms, max(last_ms) as last_ms
        from {{ ref('load_files') }}
        where outcome = 'request'
        group by source_file, dt
    ) as pieces on requests.source_file = pieces.piece_file and requests.dt = pieces.piece_day
{%- endmacro %}


{#- Most requests are alone in their second. For DuckDB, reading them three times costs a third of sorting them. -#}
{% macro duckdb__with_order_in_second(requests, order) -%}
    {%- set not_alone -%}
        select * from ({{ requests }}) as requests
        inner join (
            select visitor_id, epoch_second from ({{ requests }}) as requests
            group by visitor_id, epoch_second
            having count(*) > 1
        ) as shared using (visitor_id, epoch_second)
    {%- endset -%}
    select requests.*, coalesce(ranked.order_in_second, 1) as order_in_second
    from ({{ requests }}) as requests
    left join ({{ hive__with_order_in_second(not_alone, order) }}) as ranked
        on requests.line_number = ranked.line_number and requests.source_file = ranked.source_file
{%- endmacro %}
