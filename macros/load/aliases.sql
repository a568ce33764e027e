{#- What stands in for personal values on expired days. The table is emptied when a load is whole, and
    not before, so that a load that was cut short gives the same aliases when it is repeated. -#}
{% macro aliases() %}
    {{ return(later_table('load_batch').incorporate(path={'identifier': 'load_aliases'})) }}
{% endmacro %}


{% macro aliases_table() %}
    {{ return({
        'name': aliases().schema ~ '.' ~ aliases().identifier, 'partition': none,
        'comment': 'Bookkeeping: one row per value that keep_personal_days is replacing. Empty between runs.',
        'columns': [['original', 'string', 'An id, or ? and a query.'], ['replacement', 'string', 'Its alias.']],
    }) }}
{% endmacro %}


{% macro empty_aliases() %}
    {% do adapter.dispatch('empty_table', 'hivetrail')(aliases_table(), {}) %}
{% endmacro %}


{% macro add_aliases(query) %}
    {% set new_ones -%}
        select found.original, found.replacement
        from ({{ query }}) as found
        left join {{ aliases() }} as known on found.original = known.original
        where known.original is null
    {%- endset %}
    {% do adapter.dispatch('add_rows', 'hivetrail')(aliases_table(), new_ones) %}
{% endmacro %}


{#- No two requests have the same, and it says nothing of who made one. -#}
{% macro request_position() -%}
    concat_ws(' ', cast(epoch_ms as string), cast(line_number as string), source_file)
{%- endmacro %}


{#- An id that a kept day still has must stay, or its visitor would be counted as two. -#}
{% macro aliases_of_ids(last_day) -%}
    select
        personal_id as original,
        concat(
            case when personal_id like '#%' then '#x' else 'x' end,
            substr(md5(min(concat({{ request_position() }}, case when personal_id = client_id then '' else '+' end))), 1, 15)
        ) as replacement
    from ({{ standing_ids() }}) as ids
    where personal_id not rlike '^#?x'
    group by personal_id
    having max(dt) <= '{{ last_day }}'
{%- endmacro %}


{#- A query keeps the names of its parameters, which of its values were equal, and the text that a
    goal, funnel or page group looks for. -#}
{% macro aliases_of_queries(last_day) -%}
    select
        original,
        regexp_replace(concat_ws('&', sort_array(collect_list(concat(
            lpad(cast(place as string), 7, '0'),
            case
                {%- for sought in sought_parameters() %}
                {%- set parts = sought.split('*') %}
                when parameter {{ fits(sought) }} then concat(
                    {{ "''" if '=' in parts[0] or parts | length == 1 else 'parameter_name' }},
                    concat_ws(mark, {{ literals(parts) }})
                )
                {%- endfor %}
                when parameter rlike '^[A-Za-z]{0,24}$' then parameter
                else concat(parameter_name, mark)
            end
        )))), '(^|&)[0-9]{7}', '$1') as replacement
    from (
        select
            original,
            place,
            parameter,
            regexp_extract(parameter, {{ literal('^([A-Za-z_][\\w.\\[\\]-]{0,23}=)') }}, 1) as parameter_name,
            substr(md5(min(concat(first_position, ' ', cast(place as string))) over (partition by parameter)), 1, 8) as mark
        from (
            select original, min(concat({{ request_position() }}, ' ', cast(side as string))) as first_position
            from (select * from {{ this }} where dt <= '{{ last_day }}' and is_expired is null) as expiring
                lateral view posexplode(array(concat('?', query), regexp_extract(referrer_url, '([?].*)', 1))) sides as side, original
            where original != ''
            group by original
        ) as queries
            lateral view posexplode(split(substr(original, 2), '&')) parameters as place, parameter
    ) as numbered
    group by original
{%- endmacro %}


{#- The parts of queries that the site's patterns have, the most exact first. -#}
{% macro sought_parameters() %}
    {% set patterns, found = [], {} %}
    {% for target in conversion_targets() %}
        {% do patterns.extend(as_list(target.patterns)) %}
    {% endfor %}
    {% for group in var('page_groups').values() %}
        {% do patterns.extend(as_list(group.pages)) %}
    {% endfor %}
    {% for pattern in patterns %}
        {% for part in pattern.partition('?')[2].split('&') if part.rpartition('=')[2].strip('*') %}
            {% do found.update({part: (part.replace('*', '') | length, '*' not in part)}) %}
        {% endfor %}
    {% endfor %}
    {{ return(found | dictsort(by='value', reverse=true) | map('first') | list) }}
{% endmacro %}
