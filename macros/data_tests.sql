{#- Generic tests without CTEs, which Hive 3 does not allow in the subquery that dbt puts around a test.
    They read the last `test_days` days that have lines. -#}

{% test unique_key(model, columns) %}
    select {{ columns | join(', ') }}
    from {{ model }}
    where {{ hivetrail.tested_days(hivetrail.first_tested_day(model), model) }}
    group by {{ columns | join(', ') }}
    having count(*) > 1
{% endtest %}


{% test holds(model, expression) %}
    select * from {{ model }} where {{ hivetrail.tested_days(hivetrail.first_tested_day(model), model) }} and not {{ hivetrail.is_true(expression) }}
{% endtest %}


{#- A visit is dated up to two days before its last request. -#}
{% test refers_to(model, to, key) %}
    {% set first = hivetrail.first_tested_day(model) %}
    select children.{{ key }}
    from (select {{ key }} from {{ model }} where {{ hivetrail.tested_days(first, model) }}) as children
    left join (select {{ key }} from {{ to }} where {{ hivetrail.tested_days(first and first - 2, to) }}) as parents
        on children.{{ key }} = parents.{{ key }}
    where parents.{{ key }} is null
{% endtest %}


{#- One aggregate over this table equals another over a layer below. `day` and `to_day` date their rows, if not by
    their partitions. -#}
{% test adds_up(model, total, to, expected, day=none, to_day=none) %}
    {% set first = hivetrail.first_tested_day(model) if day or hivetrail.day_column(model) %}
    select sum(amount) as difference
    from (
        select {{ total }} as amount from {{ model }} where {{ hivetrail.tested_days(first, model, day) }}
        union all
        select -({{ expected }}) as amount from {{ to }} where {{ hivetrail.tested_days(first, to, to_day) }}
    ) as sides
    having sum(amount) != 0
{% endtest %}


{#- As an ordinal, or none for all history. A table of weeks or months is tested from the start of one. -#}
{% macro first_tested_day(relation) %}
    {% set count = var('test_days', 7) %}
    {% if not execute or count == 'all' or hivetrail.newest_day() == 1 %}
        {{ return(none) }}
    {% endif %}
    {{ return(hivetrail.period_of([hivetrail.newest_day() + 1 - count | int, 7] | max, hivetrail.meta_of(relation).period)[0]) }}
{% endmacro %}


{% macro meta_of(relation) %}
    {% set node = graph.nodes.get('model.hivetrail.' ~ relation.identifier) if execute %}
    {{ return(node.config.meta if node else {'partition': false}) }}
{% endmacro %}


{% macro day_column(relation) %}
    {{ return('dt' if relation.identifier == 'load_files' else hivetrail.meta_of(relation).get('partition', 'dt')) }}
{% endmacro %}


{% macro tested_days(first, relation, day=none) -%}
    true
    {%- for column in [hivetrail.day_column(relation), day] if first and column %} and {{ column }} >= '{{ hivetrail.day_text(first) }}'{% endfor %}
{%- endmacro %}
