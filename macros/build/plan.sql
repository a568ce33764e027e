{#- What this model has to do, worked out once while its SQL is compiled:

    fingerprint, place   what its state will be
    is_whole             it is built afresh, because its SQL or an input is not what it was built from
    days                 otherwise the days to replace, or none if it has nothing to do
    is_idle              the site has none of the settings in `meta.needs`, or no beacons yet, so the table stays empty -#}
{% macro build_plan() %}
    {% set plan = remembered('plan of ' ~ model.unique_id) %}
    {% if plan or not execute %}
        {{ return(plan) }}
    {% endif %}
    {% do check_table(this) %}
    {% set meta, state, inputs, places = model.config.meta, table_state(this), [], [] %}
    {% set is_idle = (meta.needs is defined and not has_any_of(meta.needs)) or (meta.needs_ids is defined and not id_lookahead_days()) %}
    {% do plan.update({'is_whole': true, 'days': none, 'is_idle': is_idle}) %}
    {% for parent in model.depends_on.nodes | sort if parent in graph.nodes and not is_idle %}
        {% set relation = ref(graph.nodes[parent].package_name, graph.nodes[parent].name) %}
        {% if parent.startswith('seed.') %}
            {% do inputs.extend(seed_rows(relation) | map('string') | sort if load_cached_relation(relation) else []) %}
        {% else %}
            {% set theirs = table_state(relation) %}
            {#- Nothing tells when another kind of model has changed, so it may have. #}
            {% do inputs.append(theirs.build or invocation_id) %}
            {% do places.extend([theirs.place] if theirs.place else []) %}
        {% endif %}
    {% endfor %}

    {% if meta.is_load %}
        {#- These tables are made from their own rows, so only load_plan may start them afresh. #}
        {% set fingerprint = table_state(ref('hivetrail', 'load_plan')).build %}
        {% do plan.update({'is_waiting': places | unique | list | length > 1}) %}
    {% else %}
        {#- While the plan says `whole`, the SQL is that for all days. #}
        {% set fingerprint = fingerprint_of(inputs + [
            'idle' if is_idle else without_comments(render(model.raw_code)), declared_table().columns | map('batch', 2) | map('first') | list,
            meta.partition, adapter.dispatch('dialect_version', 'hivetrail')()] + (['view'] if is_view() else [])) %}
    {% endif %}
    {% set is_whole = state.fingerprint != fingerprint or (should_full_refresh() and not meta.is_load) %}
    {% set place = places | min if places else none %}
    {% do plan.update({'fingerprint': fingerprint, 'place': place, 'is_whole': is_whole}) %}
    {% if not (is_whole or is_idle) and (requested_days() and not meta.is_load or (place or 0) > (state.place or 0)) %}
        {% do plan.update(days_to_replace(state.place or 0) if meta.get('partition', 'dt') and not is_view() else {'days': []}) %}
    {% endif %}
    {% if meta.needs_beacons and not is_view() and (is_whole or plan.days is not none) and flags.WHICH in ['run', 'build'] %}
        {#- Once the last beacon is unloaded, one more build takes its rows away. #}
        {% set is_empty = not remembered('has beacons', has_beacons) %}
        {% do plan.update(notes={'is_empty': is_empty}, is_idle=is_empty and (is_whole or state.is_empty)) %}
    {% endif %}
    {{ return(plan) }}
{% endmacro %}


{% macro has_beacons() %}
    {% set ledger = later_table('load_files') %}
    {{ return(table_state(ledger) and rows_of('select dt from %s where beacons > 0 limit 1' % ledger)) }}
{% endmacro %}


{% macro has_any_of(settings) %}
    {% for name in settings if var(name) %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{#- The days that loads after this one have changed, and the partitions that those may have had. -#}
{% macro days_to_replace(place) %}
    {% set changes = changed_days(ref('hivetrail', 'load_days')) %}
    {% set known = changes | map('first') | unique | list %}
    {% set meta, dates = model.config.meta, changes | selectattr(1, 'gt', place) | map('first') | list %}
    {% set days = remembered('reach %s' % [dates, meta.reach, meta.period, meta.is_load], reach_of, dates) %}
    {% set newcomers = newcomer_dates(known, days) if meta.finds_newcomers else [] %}
    {% set differing = differing_dates(known, days) if days_back() else [] %}
    {% set days = widen(days + days_of(newcomers + differing)) %}
    {% set passed_on = newcomers + (differing if meta.is_passed_on else []) %}
    {% set partitions = [undated()] if meta.has_undated else [] %}
    {% for date in dates_among(known, days) %}
        {% do partitions.append(day_text(period_of(day_of(date).toordinal())[0]) if meta.period else date) %}
    {% endfor %}
    {{ return({'days': days, 'partitions': partitions | unique | list, 'passed_on': passed_on}) }}
{% endmacro %}


{#- Of the later days that look back to these, the ones on which the model now gives other rows. -#}
{% macro differing_dates(known, days) %}
    {% set reached = known | select('gt', day_text(days[0][0])) if days and model.config.meta.remembers_orders and has_orders()
        else dates_among(known, widen(days, after=days_back())) %}
    {% set later = reached | reject('in', dates_among(known, days)) | list %}
    {% if not later %}
        {{ return([]) }}
    {% endif %}
    {% set plan = remembered('plan of ' ~ model.unique_id) %}
    {% do plan.update(days=widen(days_of(later))) %}
    {% set steps, rows = split_query(render(model.raw_code)) %}
    {% set columns = column_names() | join(', ') %}
    {% set query %}
        {{ steps }}select dt
        from (
            select
                {%- for column in table_columns() %} cast({{ column.name }} as {{ column.data_type }}) as {{ column.name }},{% endfor %} 1 as side
            from {{ rows }}
            union all
            select {{ columns }}, -1 as side from {{ this }}
        ) as both_sides
        where {{ days_filter('dt', plan.days) }}
        group by {{ columns }}
        having sum(side) != 0
    {% endset %}
    {% do adapter.dispatch('prepare_for', 'hivetrail')(query) %}
    {{ return(rows_of(query) | map('first') | unique | list) }}
{% endmacro %}


{#- Lines of one day can change which visit was a visitor's first, and so its visits on any later day. -#}
{% macro newcomer_dates(known, days) %}
    {% if days and known | select('gt', day_text(days[0][1])) | reject('in', dates_among(known, days)) | list %}
        {% set query %}
            select distinct visits.dt
            from {{ this }} as visits
            inner join ({{ first_visits() }}) as earliest on visits.visitor_id = earliest.visitor_id
            where visits.dt > '{{ day_text(days[0][1]) }}' and (
                visits.first_visit_dt != earliest.dt
                or visits.is_new != (visits.visit_id = {{ visit_id('earliest.visitor_id', 'earliest.epoch_second') }})
            )
        {% endset %}
        {{ return(rows_of(query) | map('first') | list) }}
    {% endif %}
    {{ return([]) }}
{% endmacro %}
