{#- Generic tests without CTEs, which Hive 3 does not allow in the subquery that dbt puts around a test. -#}

{% test unique_key(model, columns) %}
    select {{ columns | join(', ') }}
    from {{ model }}
    group by {{ columns | join(', ') }}
    having count(*) > 1
{% endtest %}


{% test holds(model, expression) %}
    select * from {{ model }} where not {{ is_true(expression) }}
{% endtest %}


{% test refers_to(model, to, key) %}
    select children.{{ key }}
    from {{ model }} as children
    left join {{ to }} as parents on children.{{ key }} = parents.{{ key }}
    where parents.{{ key }} is null
{% endtest %}


{#- One aggregate over this table equals another over a layer below. -#}
{% test adds_up(model, total, to, expected) %}
    select sum(amount) as difference
    from (
        select {{ total }} as amount from {{ model }}
        union all
        select -({{ expected }}) as amount from {{ to }}
    ) as sides
    having sum(amount) != 0
{% endtest %}
