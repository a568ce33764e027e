{#- Which days to rebuild. A set of days is a sorted list of [first, last] pairs of ordinals. -#}

{#- In a model: true for the days being rebuilt, widened by the days that they depend on.
    As it stands it is always true, so compiled SQL and unit tests see every day; the by_day
    materialization puts the real filter in its place. -#}
{% macro rebuilt_days(before=0, after=0) -%}
    ('rebuilt days -{{ before }} +{{ after }}' is not null)
{%- endmacro %}


{#- The days that a model must rebuild, by its `meta.days`:

    lines       the days of the lines that came or went
    requests    also the next day, whose first requests may be background to that day's last
    visits      also 2 days before and 2 more after: a visit may last into a second day and convert
                on a third, and whether it is cut at midnight depends on the two days before

    A visitor's id can come from a later request, which adds one day before. -#}
{% macro days_to_rebuild(state, meta) %}
    {% if meta.days == 'lines' %}
        {{ return(parse_days(state.get('unwritten_days'))) }}
    {% endif %}
    {% set before, after = {'requests': [0, 1], 'visits': [2, 3]}[meta.days] %}
    {% set days = widen(parse_days(state.get('changed_days')), before + id_lookahead_days(), after) %}
    {% if meta.days == 'visits' %}
        {% set days = merge_days(days + parse_days(state.get('newcomer_days'))) %}
    {% endif %}
    {{ return(whole_periods(days, meta.period) if meta.period else days) }}
{% endmacro %}


{% macro widen(days, before, after) %}
    {% set wider = [] %}
    {% for first, last in days %}
        {% do wider.append([first - before, last + after]) %}
    {% endfor %}
    {{ return(merge_days(wider)) }}
{% endmacro %}


{% macro whole_periods(days, period) %}
    {% set date = modules.datetime.date %}
    {% set whole = [] %}
    {% for first, last in days %}
        {% set start, end = date.fromordinal(first), date.fromordinal(last) %}
        {% if period == 'week' %}
            {% do whole.append([first - start.weekday(), last + 6 - end.weekday()]) %}
        {% else %}
            {% set next_month = date.fromordinal(last - end.day + 33).replace(day=1) %}
            {% do whole.append([first - start.day + 1, next_month.toordinal() - 1]) %}
        {% endif %}
    {% endfor %}
    {{ return(merge_days(whole)) }}
{% endmacro %}


{#- More than 30 stretches become one: rebuilding extra days is harmless, and Hive's metastore
    overflows its stack on a long filter. -#}
{% macro merge_days(days) %}
    {% set merged = [] %}
    {% for first, last in days | sort %}
        {% if merged and first <= merged[-1][1] + 1 %}
            {% set previous = merged.pop() %}
            {% do merged.append([previous[0], [last, previous[1]] | max]) %}
        {% else %}
            {% do merged.append([first, last]) %}
        {% endif %}
    {% endfor %}
    {{ return(merged if merged | length <= 30 else [[merged[0][0], merged[-1][1]]]) }}
{% endmacro %}


{#- Reads `2025-03-01..2025-03-04,2025-06-30`, the form that load_state holds. -#}
{% macro parse_days(text) %}
    {% set days = [] %}
    {% for stretch in (text or '').split(',') if stretch %}
        {% set read = modules.datetime.date.fromisoformat %}
        {% do days.append([read(stretch[:10]).toordinal(), read(stretch[-10:]).toordinal()]) %}
    {% endfor %}
    {{ return(merge_days(days)) }}
{% endmacro %}


{% macro day_text(ordinal) %}
    {{ return(modules.datetime.date.fromordinal(ordinal).isoformat()) }}
{% endmacro %}


{#- The stored text of some days, with more dates added. -#}
{% macro add_days(text, dates) %}
    {% set stretches = [] %}
    {% for first, last in parse_days(([text or ''] + dates) | join(',')) %}
        {% do stretches.append(day_text(first) ~ '..' ~ day_text(last)) %}
    {% endfor %}
    {{ return(stretches | join(',')) }}
{% endmacro %}


{% macro is_among(date, days) %}
    {% set ordinal = modules.datetime.date.fromisoformat(date).toordinal() %}
    {% for first, last in days if first <= ordinal <= last %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{% macro days_filter(column, days) %}
    {% set stretches = [] %}
    {% for first, last in days %}
        {% do stretches.append("%s between '%s' and '%s'" % (column, day_text(first), day_text(last))) %}
    {% endfor %}
    {{ return('(' ~ (stretches | join(' or ') or '1 = 0') ~ ')') }}
{% endmacro %}


{#- Stands for the day of lines that have none. -#}
{% macro undated() %}
    {{ return('0000-00-00') }}
{% endmacro %}


{#- Notes that the lines of these dates are about to change. -#}
{% macro note_changed(state, dates) %}
    {% set real = dates | reject('equalto', undated()) | unique | list %}
    {% set changes = {
        'unwritten_days': add_days(state.get('unwritten_days'), real),
        'changed_days': add_days(state.get('changed_days'), real),
    } %}
    {% if undated() in dates %}
        {% do changes.update({'unwritten_rejects': 'yes', 'changed_undated': 'yes'}) %}
    {% endif %}
    {{ return(changes) }}
{% endmacro %}
