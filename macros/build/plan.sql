{#- Compares the raw files with those in load_files, and writes down which to parse and which to
    withdraw. -#}
{% materialization plan, default %}
    {% set state = read_state() %}
    {% set files = raw_files() %}
    {% set parser = parser_fingerprint(state) %}
    {% set intact = namespace(all=state.get('parser') == parser and not should_full_refresh()) %}
    {% for table in ['load_files', 'ods_requests', 'ods_rejects'] %}
        {% set intact.all = intact.all and state.get(table) == state.get('load_plan') and table_exists(table) %}
    {% endfor %}
    {% set ledger = run_query('select raw_file, file_bytes, dt from ' ~ own_table('load_files')).rows if intact.all else [] %}

    {#- A run that died while writing a day may have lost its older rows too. #}
    {% set unwritten = parse_days(state.get('unwritten_days')) %}
    {% set loaded, withdrawn = {}, {} %}
    {% for name, size, dt in ledger %}
        {% do loaded.update({name: true}) %}
        {% set is_doubtful = 'unwritten_rejects' in state if dt == undated() else dt and is_among(dt, unwritten) %}
        {% if name not in files or files[name].bytes != size or is_doubtful %}
            {% do withdrawn.update({name: true}) %}
        {% endif %}
    {% endfor %}
    {% set dates = [] %}
    {% for name, size, dt in ledger if dt and name in withdrawn %}
        {% do dates.append(dt) %}
    {% endfor %}

    {% set plan = [] %}
    {% for name, file in files.items() if name not in loaded or name in withdrawn %}
        {% do plan.append([name, 'parse', file.location, file.bytes, file.lines]) %}
    {% endfor %}
    {% for name in withdrawn if name not in files %}
        {% do plan.append([name, 'withdraw', none, none, none]) %}
    {% endfor %}

    {% if plan or not intact.all or 'has_plan' in state or 'unwritten_days' in state
            or 'unwritten_rejects' in state or not table_exists(this.identifier) %}
        {% set changes = note_changed(state, dates) %}
        {% if not intact.all %}
            {% do changes.update({'parser': parser, 'load_plan': new_fingerprint([invocation_id])}) %}
        {% endif %}
        {% do changes.update({'has_plan': 'yes', 'hive_version': hive_version()}) %}
        {% do write_state(changes) %}
        {% do create_described_table() %}
        {% do insert_values(plan) %}
    {% endif %}
    {% call noop_statement('main', plan | length ~ ' files') %}{{ sql }}{% endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [own_table(this.identifier)]}) }}
{% endmaterialization %}


{#- The raw files by path. Names that Hadoop hides, and Flume's open files, are left out. -#}
{% macro raw_files() %}
    {% set given = var('raw_files', none) %}
    {% set folder = (var('raw_logs', none) or '').rstrip('/') %}
    {% if given is none and not folder %}
        {{ exceptions.raise_compiler_error("Name the folder of raw logs: --vars '{raw_logs: /path/to/logs}'.") }}
    {% endif %}
    {% set files = {} %}
    {% for location, facts in (given if given is not none else adapter.dispatch('list_folder', 'hivetrail')(folder)).items() %}
        {% set path = without_scheme(location) %}
        {% if given is not none or not modules.re.search('/[._]|\\.tmp$|_COPYING_$', path[without_scheme(folder) | length:]) %}
            {% do files.update({path: {'location': location, 'bytes': facts[0], 'lines': facts[1]}}) %}
        {% endif %}
    {% endfor %}
    {% if given is none and not files %}
        {{ exceptions.raise_compiler_error('There are no log files in ' ~ folder ~ '; check the raw_logs var.') }}
    {% endif %}
    {{ return(files) }}
{% endmacro %}


{% macro scheme_pattern() %}
    {{ return('^[a-zA-Z0-9]+:(//[^/]*)?') }}
{% endmacro %}


{% macro without_scheme(location) %}
    {{ return(modules.re.sub(scheme_pattern(), '', location)) }}
{% endmacro %}


{#- The fields of hivetrail_parser.options.Options, apart from the sources. -#}
{% macro parser_settings() %}
    {% set options = {} %}
    {% for name in ['timezone', 'json_fields', 'visitor', 'keep_query', 'geoip_database'] %}
        {% do options.update({name: var(name, none)}) %}
    {% endfor %}
    {% for name in [
        'hosts', 'log_format', 'trusted_proxies', 'page_methods', 'page_statuses', 'asset_extensions',
        'download_extensions', 'asset_paths', 'include_pages', 'exclude_pages', 'exclude_ips',
    ] %}
        {% do options.update({name: as_list(var(name))}) %}
    {% endfor %}
    {{ return(options) }}
{% endmacro %}


{#- Its name holds a hash of the parser's code and data. -#}
{% macro parser_archive() %}
    {{ return(var('parser_archive', none) or env_var('HIVETRAIL_PARSER', '')) }}
{% endmacro %}


{% macro parser_fingerprint(state) %}
    {% set parts = [parser_archive().split('/')[-1], tojson(parser_settings()), state.get('referrer_sources')] %}
    {% for name in ['load_files', 'ods_requests', 'ods_rejects'] %}
        {% set node = graph.nodes['model.hivetrail.' ~ name] %}
        {% do parts.extend([node.raw_code, node.description, tojson(node.columns)]) %}
    {% endfor %}
    {{ return(new_fingerprint(parts)) }}
{% endmacro %}
