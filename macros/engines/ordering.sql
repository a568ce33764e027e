{#- A query's requests, each with its place among its visitor's requests of that second. -#}
{% macro hive__with_order_in_second(requests, order) -%}
    select
        requests.*,
        row_number() over (partition by visitor_id, epoch_second order by {{ order }}) as order_in_second
    from ({{ requests }}) as requests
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
