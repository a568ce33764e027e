{#- Which days to rebuild. A set of days is a sorted list of [first, last] pairs of ordinals. -#}

{#- In a model: true for the days being rebuilt, and for as many before and after as they depend on. -#}
{% macro rebuilt_days(before=0, after=0, table=none) %}
    {% if model.resource_type == 'unit_test' %}
        {{ return('true') }}
    {% endif %}
    {% do ref('hivetrail', 'load_days') %}
    {% set days, column = hivetrail.build_plan().days if execute else none, table ~ '.dt' if table else 'dt' %}
    {% if execute and hivetrail.build_plan().is_in_parts %}
        {{ return('%s between cast(date_sub(:first_day, %d) as string) and cast(date_add(:last_day, %d) as string)'
            % (column, before, after)) }}
    {% endif %}
    {{ return(hivetrail.days_filter(column, hivetrail.widen(days, before, after)) if days else 'true') }}
{% endmacro %}


{#- Each day that has had lines, with the number of the last load that changed it. -#}
{% macro changed_days(relation) %}
    {{ return(hivetrail.remembered('days at %s' % hivetrail.table_state(relation).place, hivetrail.rows_of,
        'select dt, load_number from ' ~ relation.render()) if hivetrail.table_state(relation) else []) }}
{% endmacro %}


{#- The days that a model rebuilds when these dates' lines change, by its `meta.reach`, and any that were
    asked for. A visitor's id can come from a later request, which adds one day before. -#}
{% macro reach_of(dates) %}
    {% set meta, days = model.config.meta, [] %}
    {#- Another project's model cannot see our settings, so it takes the widest reach of ours. #}
    {% set before, after = meta.get('reach', [2, 4]) %}
    {% set before = before + (0 if meta.is_load else hivetrail.id_lookahead_days() if model.package_name == 'hivetrail' else 1) %}
    {% for date in dates if date != hivetrail.undated() %}
        {% set day = hivetrail.day_of(date).toordinal() %}
        {% do days.append([day - before, day + after]) %}
    {% endfor %}
    {{ return(hivetrail.widen(days + hivetrail.requested_days())) }}
{% endmacro %}


{#- In a model: the days of its `meta.looks_back`. -#}
{% macro days_back() %}
    {% set parts = [] %}
    {% for part in hivetrail.as_list(model.config.meta.get('looks_back') if execute else none) %}
        {% do parts.append((var(part) if part is string else part) | int) %}
    {% endfor %}
    {{ return(parts | sum) }}
{% endmacro %}


{% macro days_of(dates) %}
    {% set days = [] %}
    {% for date in dates %}
        {% do days.append([hivetrail.day_of(date).toordinal()] * 2) %}
    {% endfor %}
    {{ return(days) }}
{% endmacro %}


{#- The days that --event-time-start and --event-time-end name. dbt leaves the end out. -#}
{% macro requested_days() %}
    {% set start, end = invocation_args_dict.get('event_time_start'), invocation_args_dict.get('event_time_end') %}
    {{ return([[hivetrail.day_of(start).toordinal(), hivetrail.day_of(end).toordinal() - (1 if '00:00:00' in end | string else 0)]] if start else []) }}
{% endmacro %}


{#- The first and last day of the partition that holds a day: of its week, its month, or itself. -#}
{% macro period_of(ordinal, period) %}
    {% set day = modules.datetime.date.fromordinal(ordinal) %}
    {% if period == 'month' %}
        {% set next_month = modules.datetime.date.fromordinal(ordinal - day.day + 33).replace(day=1) %}
        {{ return([ordinal - day.day + 1, next_month.toordinal() - 1]) }}
    {% endif %}
    {{ return([ordinal - day.weekday(), ordinal + 6 - day.weekday()] if period == 'week' else [ordinal, ordinal]) }}
{% endmacro %}


{#- Also joins stretches that touch. More than 30 become one: rebuilding extra days is harmless, and
    Hive's metastore overflows its stack on a long filter. -#}
{% macro widen(days, before=0, after=0) %}
    {% set merged, period = [], model.config.meta.get('period') %}
    {% for first, last in days | sort %}
        {% set start, end = hivetrail.period_of(first, period)[0] - before, hivetrail.period_of(last, period)[1] + after %}
        {% if merged and start <= merged[-1][1] + 1 %}
            {% set previous = merged.pop() %}
            {% do merged.append([previous[0], [end, previous[1]] | max]) %}
        {% else %}
            {% do merged.append([start, end]) %}
        {% endif %}
    {% endfor %}
    {{ return(merged if merged | length <= 30 else [[merged[0][0], merged[-1][1]]]) }}
{% endmacro %}


{% macro dates_among(dates, days) %}
    {% set found = [] %}
    {% for first, last in days %}
        {% do found.extend(dates | select('ge', hivetrail.day_text(first)) | select('le', hivetrail.day_text(last))) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{% macro days_filter(column, days) %}
    {% set stretches = [] %}
    {% for first, last in days %}
        {% do stretches.append("%s between '%s' and '%s'" % (column, hivetrail.day_text(first), hivetrail.day_text(last))) %}
    {% endfor %}
    {{ return('(' ~ (stretches | join(' or ') or '1 = 0') ~ ')') }}
{% endmacro %}


{% macro day_of(date) %}
    {{ return(modules.datetime.date.fromisoformat((date | string)[:10])) }}
{% endmacro %}


{% macro day_text(ordinal) %}
    {{ return(modules.datetime.date.fromordinal(ordinal).isoformat()) }}
{% endmacro %}


{#- Stands for the day of lines that have none. -#}
{% macro undated() %}
    {{ return('0000-00-00') }}
{% endmacro %}


{#- The ordinal of the latest day with lines that is not in the future. -#}
{% macro newest_day() %}
    {% set tomorrow = hivetrail.day_text(modules.datetime.date.today().toordinal() + 1) %}
    {% set dates = hivetrail.changed_days(hivetrail.later_table('load_days')) | map('first') | select('le', tomorrow) | reject('equalto', hivetrail.undated()) | list %}
    {{ return(hivetrail.day_of(dates | max).toordinal() if dates else 1) }}
{% endmacro %}


{#- An array of the days that lie these numbers of days after one, for a lateral view. Exploding the numbers and adding
    them afterwards would not do: Hive 4.0 silently drops a filter on a value that is made from both sides of the view. -#}
{% macro shifted_days(day, numbers) -%}
    array({% for number in numbers %}cast(date_add({{ day }}, {{ number }}) as string){{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}
