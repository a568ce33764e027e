{#- What this model has to do, worked out once while its SQL is compiled:

    fingerprint, parts, place   what its state will be
    is_whole             it is built afresh, because its SQL or an input is not what it was built from
    is_aside             it is written whole and swapped in, though its SQL may read its own rows
    days                 otherwise the days to replace, or none if it has nothing to do
    is_idle              the site has none of the settings in `meta.needs`, or no beacons yet, so the table stays empty -#}
{% macro build_plan() %}
    {% set plan = hivetrail.remembered('plan of ' ~ model.unique_id) %}
    {% if plan or not execute %}
        {{ return(plan) }}
    {% endif %}
    {% do hivetrail.check_table(this) %}
    {% set meta, state, parts, places = model.config.meta, hivetrail.table_state(this), {}, [] %}
    {% set is_idle = (meta.needs is defined and not hivetrail.has_any_of(meta.needs)) or (meta.needs_ids is defined and not hivetrail.id_lookahead_days())
        or (meta.needs_orders is defined and not hivetrail.has_orders()) %}
    {% do plan.update({'is_whole': true, 'days': none, 'is_idle': is_idle}) %}
    {% for parent in model.depends_on.nodes | sort if parent in graph.nodes and not is_idle %}
        {% set name = graph.nodes[parent].name %}
        {% set relation = ref(graph.nodes[parent].package_name, name) %}
        {% if parent.startswith('seed.') %}
            {% do parts.update({name: hivetrail.seed_fingerprint(relation)}) %}
        {% else %}
            {% set theirs = hivetrail.table_state(relation) %}
            {#- We cannot tell when a model with another materialization has changed, so a site assumes that it has. #}
            {% do parts.update({name: theirs.build or (invocation_id if var('apply_changed_settings', false) else '')}) %}
            {% do places.extend([theirs.place] if theirs.place else []) %}
        {% endif %}
    {% endfor %}

    {% if meta.is_load %}
        {#- These tables are made from their own rows, so only load_plan may start them afresh. #}
        {% set fingerprint = hivetrail.table_state(ref('hivetrail', 'load_plan')).build %}
        {% do plan.update({'is_waiting': places | unique | list | length > 1}) %}
    {% else %}
        {#- While the plan says `whole`, the SQL is that for all days. #}
        {% set query = 'idle' if is_idle else hivetrail.without_comments(render(model.raw_code)) %}
        {% do parts.update({
            'its SQL': hivetrail.fingerprint_of([hivetrail.without_limits(query) if flags.EMPTY else query, adapter.dispatch('dialect_version', 'hivetrail')()]),
            'its YAML': hivetrail.fingerprint_of([hivetrail.declared_table().columns | map('batch', 2) | map('first') | list, meta.partition, meta.is_small, hivetrail.is_view() or false]),
        }) %}
        {% set fingerprint = hivetrail.fingerprint_of(parts | dictsort) %}
        {% do plan.update(parts=parts) %}
    {% endif %}
    {% set place = places | min if places else none %}
    {% do plan.update({'fingerprint': fingerprint, 'place': place, 'is_whole': state.fingerprint != fingerprint}) %}
    {% if not (plan.is_whole or is_idle or flags.EMPTY) and (hivetrail.requested_days() and not meta.is_load or (place or 0) > (state.place or 0)) %}
        {% do plan.update(hivetrail.days_to_replace(state.place or 0) if meta.get('partition', 'dt') and not hivetrail.is_view() else {'days': []}) %}
    {% endif %}
    {#- A refresh keeps `passed_on`, since the models after this one may not be refreshed. #}
    {% do plan.update(is_whole=true, days=none) if should_full_refresh() and not meta.is_load %}
    {% set is_whole = plan.is_whole %}
    {% if meta.sums_up and not is_idle and (is_whole or plan.days is not none) %}
        {% do plan.update(hivetrail.plan_summary(state)) %}
    {% endif %}
    {% if meta.needs_beacons and not hivetrail.is_view() and (is_whole or plan.days is not none) and flags.WHICH in ['run', 'build'] %}
        {#- Once the last beacon is unloaded, one more build takes its rows away. #}
        {% set is_empty = not hivetrail.remembered('has beacons', hivetrail.has_beacons) %}
        {% do plan.update(notes={'is_empty': is_empty}, is_idle=is_empty and (is_whole or state.is_empty)) %}
    {% endif %}
    {{ return(plan) }}
{% endmacro %}


{% macro has_beacons() %}
    {% set ledger = hivetrail.later_table('load_files') %}
    {{ return(hivetrail.table_state(ledger) and hivetrail.rows_of('select dt from %s where beacons > 0 limit 1' % ledger)) }}
{% endmacro %}


{% macro has_any_of(settings) %}
    {% for name in settings if var(name) %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{#- The days that loads after this one have changed, and the partitions that those may have had. -#}
{% macro days_to_replace(place) %}
    {% set changes = hivetrail.changed_days(ref('hivetrail', 'load_days')) %}
    {% set known = changes | map('first') | unique | list %}
    {% set meta, dates = model.config.meta, changes | selectattr(1, 'gt', place) | map('first') | list %}
    {% set days = hivetrail.remembered('reach %s' % [dates, meta.reach, meta.period, meta.is_load, model.package_name], hivetrail.reach_of, dates) %}
    {% set newcomers = hivetrail.newcomer_dates(known, days) if meta.finds_newcomers else [] %}
    {% set differing = hivetrail.differing_dates(known, days) if hivetrail.days_back() else [] %}
    {% set days = hivetrail.widen(days + hivetrail.days_of(newcomers + differing)) %}
    {% set passed_on = newcomers + (differing if meta.is_passed_on else []) %}
    {% set partitions = [hivetrail.undated()] if meta.has_undated else [] %}
    {% for date in hivetrail.dates_among(known, days) %}
        {% do partitions.append(hivetrail.day_text(hivetrail.period_of(hivetrail.day_of(date).toordinal(), meta.period)[0]) if meta.period else date) %}
    {% endfor %}
    {{ return({'days': days, 'partitions': partitions | unique | list, 'passed_on': passed_on}) }}
{% endmacro %}


{#- Some later days are worked out from these. This returns those of them whose rows now differ. -#}
{% macro differing_dates(known, days) %}
    {% set reached = known | select('gt', hivetrail.day_text(days[0][0])) if days and model.config.meta.remembers_orders and hivetrail.has_orders()
        else hivetrail.dates_among(known, hivetrail.widen(days, after=hivetrail.days_back())) %}
    {% set later = reached | reject('in', hivetrail.dates_among(known, days)) | list %}
    {% if not later %}
        {{ return([]) }}
    {% endif %}
    {% set plan = hivetrail.remembered('plan of ' ~ model.unique_id) %}
    {% do plan.update(days=hivetrail.widen(hivetrail.days_of(later))) %}
    {% set steps, rows = hivetrail.split_query(render(model.raw_code)) %}
    {% set columns = hivetrail.column_names() | join(', ') %}
    {% set query %}
        {{ steps }}select dt
        from (
            select
                {%- for column in hivetrail.table_columns() %} cast({{ column.name }} as {{ column.data_type }}) as {{ column.name }},{% endfor %} 1 as side
            from {{ rows }}
            union all
            select {{ columns }}, -1 as side from {{ this }}
        ) as both_sides
        where {{ hivetrail.days_filter('dt', plan.days) }}
        group by {{ columns }}
        having sum(side) != 0
    {% endset %}
    {% do adapter.dispatch('prepare_for', 'hivetrail')(query) %}
    {{ return(hivetrail.rows_of(query) | map('first') | unique | list) }}
{% endmacro %}


{#- Lines of one day can change which visit was a visitor's first, and so its visits on any later day. -#}
{% macro newcomer_dates(known, days) %}
    {% if days and known | select('gt', hivetrail.day_text(days[0][1])) | reject('in', hivetrail.dates_among(known, days)) | list %}
        {% set query %}
            select distinct visits.dt
            from {{ this }} as visits
            inner join ({{ hivetrail.first_visits() }}) as earliest on visits.visitor_id = earliest.visitor_id
            where visits.dt > '{{ hivetrail.day_text(days[0][1]) }}' and (
                visits.first_visit_dt != earliest.dt
                or visits.is_new != (visits.visit_id = {{ hivetrail.visit_id('earliest.visitor_id', 'earliest.epoch_second') }})
            )
        {% endset %}
        {{ return(hivetrail.rows_of(query) | map('first') | list) }}
    {% endif %}
    {{ return([]) }}
{% endmacro %}
