{% import 'chosen.jinja' as chosen with context -%}
{%- set name = chosen.named(label) if label in ['path', 'page'] else label %}
with totals as (
    select
        {%- for column in sums %}
        sum({{ column }}) as {{ column }},
        {%- endfor %}
        {{ name }} as label
    from {{ table }}
    where {{ chosen.days() }} and {{ where }}{{ ' and %s = %s' % (of_column, of | literal) if of_column }}
    group by {{ name }}
),

{{ chosen.top(sums[0] ~ ' desc, label', ['label'], sums) }}
