{#- Which days to rebuild. A set of days is a sorted list of [first, last] pairs of ordinals. -#}

{#- In a model: true for the days being rebuilt, and for as many before and after as they depend on. -#}
{% macro rebuilt_days(before=0, after=0, table=none) %}
    {% if model.resource_type == 'unit_test' %}
        {{ return('true') }}
    {% endif %}
    {% do ref('hivetrail', 'load_days') %}
    {% set days, column = build_plan().days if execute else none, table ~ '.dt' if table else 'dt' %}
    {% if execute and build_plan().is_in_parts %}
        {{ return('%s between cast(date_sub(:first_day, %d) as string) and cast(date_add(:last_day, %d) as string)'
            % (column, before, after)) }}
    {% endif %}
    {{ return(days_filter(column, widen(days, before, after)) if days else 'true') }}
{% endmacro %}


{#- Each day that has had lines, with the number of the last load that changed it. -#}
{% macro changed_days(relation) %}
    {{ return(remembered('days at %s' % table_state(relation).place, rows_of,
        'select dt, load_number from ' ~ relation.render()) if table_state(relation) else []) }}
{% endmacro %}


{#- The days that a model rebuilds when these dates' lines change, by its `meta.reach`, and any that were
    asked for. A visitor's id can come from a later request, which adds one day before. -#}
{% macro reach_of(dates) %}
    {% set meta, days = model.config.meta, [] %}
    {% for date in dates if date != undated() %}
        {% set day = day_of(date).toordinal() %}
        {% do days.append([day - meta.reach[0] - (0 if meta.is_load else id_lookahead_days()), day + meta.reach[1]]) %}
    {% endfor %}
    {{ return(widen(days + requested_days())) }}
{% endmacro %}


{#- In a model: the days of its `meta.looks_back`. -#}
{% macro days_back() %}
    {% set parts = [] %}
    {% for part in as_list(model.config.meta.get('looks_back') if execute else none) %}
        {% do parts.append((var(part) if part is string else part) | int) %}
    {% endfor %}
    {{ return(parts | sum) }}
{% endmacro %}


{% macro days_of(dates) %}
    {% set days = [] %}
    {% for date in dates %}
        {% do days.append([day_of(date).toordinal()] * 2) %}
    {% endfor %}
    {{ return(days) }}
{% endmacro %}


{#- The days that --event-time-start and --event-time-end name. dbt leaves the end out. -#}
{% macro requested_days() %}
    {% set start, end = invocation_args_dict.get('event_time_start'), invocation_args_dict.get('event_time_end') %}
    {{ return([[day_of(start).toordinal(), day_of(end).toordinal() - (1 if '00:00:00' in end | string else 0)]] if start else []) }}
{% endmacro %}


{#- The first and last day of the partition that holds a day: of its week, its month, or itself. -#}
{% macro period_of(ordinal) %}
    {% set day, period = modules.datetime.date.fromordinal(ordinal), model.config.meta.get('period') %}
    {% if period == 'month' %}
        {% set next_month = modules.datetime.date.fromordinal(ordinal - day.day + 33).replace(day=1) %}
        {{ return([ordinal - day.day + 1, next_month.toordinal() - 1]) }}
    {% endif %}
    {{ return([ordinal - day.weekday(), ordinal + 6 - day.weekday()] if period == 'week' else [ordinal, ordinal]) }}
{% endmacro %}


{#- Also joins stretches that touch. More than 30 become one: rebuilding extra days is harmless, and
    Hive's metastore overflows its stack on a long filter. -#}
{% macro widen(days, before=0, after=0) %}
    {% set merged = [] %}
    {% for first, last in days | sort %}
        {% set start, end = period_of(first)[0] - before, period_of(last)[1] + after %}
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
        {% do found.extend(dates | select('ge', day_text(first)) | select('le', day_text(last))) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{% macro days_filter(column, days) %}
    {% set stretches = [] %}
    {% for first, last in days %}
        {% do stretches.append("%s between '%s' and '%s'" % (column, day_text(first), day_text(last))) %}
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
