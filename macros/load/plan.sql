{#- Compares the raw files with those in load_files, and decides which to parse, keep or withdraw.
    The result is a plan like build_plan's, with the rows of load_plan in `files`. -#}
{% macro plan_load() %}
    {% for relation in [this, ref('referrer_sources')] + hivetrail.lasting_tables() %}
        {% do hivetrail.check_table(relation) %}
    {% endfor %}
    {% set state, ledger = hivetrail.table_state(this), hivetrail.later_table('load_files') %}
    {% set parts = hivetrail.parser_parts() %}
    {% set fingerprint = hivetrail.fingerprint_of(parts | dictsort) %}
    {% set followers = [] %}
    {% for name in ['load_days', 'load_files', 'ods_requests', 'ods_rejects'] %}
        {% do followers.append(hivetrail.table_state(hivetrail.later_table(name))) %}
    {% endfor %}
    {% set is_whole = state.fingerprint != fingerprint or should_full_refresh()
        or followers | rejectattr('fingerprint', 'equalto', state.build) | list | length > 0 %}
    {% set loaded = {} %}
    {% for name, size, dt in (hivetrail.rows_of('select raw_file, file_bytes, dt from ' ~ ledger) if load_cached_relation(ledger) else []) %}
        {% do loaded.setdefault(name, {'bytes': size, 'days': []}).days.extend([dt] if dt else []) %}
    {% endfor %}

    {#- A run that died while it wrote a day may have lost that day's older rows too. #}
    {% set changes = hivetrail.changed_days(hivetrail.later_table('load_days')) if not is_whole else [] %}
    {% set doubtful = hivetrail.dates_among(changes | map('first') | list, hivetrail.requested_days()) %}
    {% for date, number in changes if number > followers[3 if date == hivetrail.undated() else 2].place %}
        {% do doubtful.append(date) %}
    {% endfor %}

    {% set listed, files, withdrawn = hivetrail.raw_files(), [], hivetrail.named_for_withdrawal(loaded) %}
    {% for name, file in listed.items() %}
        {% set earlier = loaded.get(name, {'days': []}) %}
        {% if name in withdrawn %}
            {% do hivetrail.stop('%s is still among the raw logs, and would be loaded again; remove the file first.' % name) %}
        {% elif is_whole or earlier.bytes != file.bytes or earlier.days | select('in', doubtful) | list %}
            {% do files.append([name, 'parse', file.location, file.bytes, file.lines, earlier.days | join(',')]) %}
        {% endif %}
    {% endfor %}
    {% for name, earlier in loaded.items() if name not in listed %}
        {#- A file that has been compressed where it lay is the same file. #}
        {% set is_withdrawn = name in withdrawn or name ~ '.gz' in listed or name ~ '.bz2' in listed %}
        {% if is_withdrawn or is_whole or earlier.days | select('in', doubtful) | list %}
            {% do files.append([name, 'withdraw' if is_withdrawn else 'keep', none, earlier.bytes, none, earlier.days | join(',')]) %}
        {% endif %}
    {% endfor %}

    {% set kept_days = var('keep_personal_days') %}
    {% set has_work = files or (kept_days and kept_days != state.kept_days) %}
    {% set notes = {'files': hivetrail.fingerprint_of([files, fingerprint]), 'is_whole': is_whole, 'kept_days': kept_days} %}
    {% do notes.update(salt=state.salt or local_md5(invocation_id ~ run_started_at)) if kept_days and not var('address_salt') %}
    {% set is_planned = notes.files == state.files and followers[1].place != state.place and not should_full_refresh() %}
    {{ return({
        'files': files, 'fingerprint': fingerprint, 'parts': parts, 'notes': notes, 'place': (state.place or 0) + 1,
        'is_whole': is_whole and not is_planned, 'days': [] if has_work and not is_planned else none,
        'outcome': files | length ~ ' files',
    }) }}
{% endmacro %}


{#- Once logs are gone or have expired, these hold the only copy of their lines. -#}
{% macro lasting_tables() %}
    {{ return([hivetrail.later_table('load_files'), hivetrail.later_table('ods_requests'), hivetrail.later_table('ods_rejects')]) }}
{% endmacro %}


{% materialization load_plan, default %}
    {% if var('hosts') is none %}
        {% do hivetrail.stop("Name the site's own hosts in a var, as in `hosts: [example.com]`, or it would be its own top referrer.") %}
    {% endif %}
    {% if var('keep_personal_days') is not none and var('keep_personal_days') | int < 1 %}
        {% do hivetrail.stop('keep_personal_days must be a number of days, from 1 up.') %}
    {% endif %}
    {#- Parsing again would bring back what has expired. #}
    {% do hivetrail.stop_for_changed_settings(hivetrail.table_state(this).settings) if hivetrail.table_state(this).kept_days and not var('keep_personal_days') %}
    {% do hivetrail.stop('Run `dbt seed` first.') if not load_cached_relation(ref('referrer_sources')) %}
    {{ return(hivetrail.carry_out(hivetrail.remembered('load', hivetrail.plan_load), hivetrail.write_load_plan)) }}
{% endmaterialization %}


{% macro write_load_plan(plan, state) %}
    {% for relation in hivetrail.lasting_tables() if not load_cached_relation(relation) %}
        {% do adapter.dispatch('prove_missing', 'hivetrail')(relation) %}
    {% endfor %}
    {% set kept = plan.files | selectattr(1, 'equalto', 'keep') | map('first') | list %}
    {% if kept %}
        {% do log('%d raw files are gone, such as %s. Their rows are kept as they were parsed, and dated in the zone %s.'
            % (kept | length, tojson(kept[0]), var('timezone')), info=true) %}
    {% endif %}
    {% do adapter.dispatch('declare_input', 'hivetrail')(plan.files | selectattr(1, 'equalto', 'parse') | map(attribute=2) | list) %}
    {% do hivetrail.write_model(plan, state) %}
{% endmacro %}


{#- Fingerprints of all that decides the rows of the ODS. -#}
{% macro parser_parts() %}
    {% set models = [adapter.dispatch('dialect_version', 'hivetrail')()] %}
    {% for name in ['load_plan', 'load_batch', 'load_days', 'load_files', 'ods_requests', 'ods_rejects'] %}
        {% set node = graph.nodes['model.hivetrail.' ~ name] %}
        {% do models.extend([hivetrail.without_comments(node.raw_code), hivetrail.declared_table(node).columns | map('batch', 2) | map('first') | list]) %}
    {% endfor %}
    {#- The archive's name ends in a hash that comments change too. #}
    {{ return({
        'the parser': hivetrail.fingerprint_of([hivetrail.parser_archive().split('/')[-1].rpartition('-')[0]]),
        'a setting': hivetrail.fingerprint_of([hivetrail.settings_in('parser_defaults'), var('erasures'), var('click_ids')]),
        'a model of the load': hivetrail.fingerprint_of(models),
        'referrer_sources': hivetrail.seed_fingerprint(ref('referrer_sources')),
    }) }}
{% endmacro %}


{#- Its name holds a hash of the parser's code and data. -#}
{% macro parser_archive() %}
    {{ return(var('parser_archive') or env_var('HIVETRAIL_PARSER', '')) }}
{% endmacro %}
