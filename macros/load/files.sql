{#- The raw files by path. Names that Hadoop hides, and Flume's open files, are left out. -#}
{% macro raw_files() %}
    {% set found, folder = var('raw_files'), (var('raw_logs') or '').rstrip('/') %}
    {% if found is none and not folder and not var('raw_table') %}
        {% if flags.WHICH in ['run', 'build'] and not flags.EMPTY and not var('withdraw') %}
            {% do hivetrail.stop('Name the folder of raw logs in a var, as in `raw_logs: /path/to/logs`, or a table in raw_table.') %}
        {% endif %}
        {{ return({}) }}
    {% elif found is none %}
        {% set found = hivetrail.list_table() if var('raw_table') else adapter.dispatch('list_folder', 'hivetrail')(folder) %}
        {% do hivetrail.stop('There are no log files in %s; check the name.' % (var('raw_table') or folder))
            if not found and not flags.EMPTY and not hivetrail.table_state(hivetrail.later_table('load_files')) %}
    {% endif %}
    {% set files = {} %}
    {% for location, facts in found.items() %}
        {% set path = hivetrail.without_scheme(location) %}
        {% if not folder or not hivetrail.is_hidden(path, hivetrail.without_scheme(folder)) %}
            {% do files.update({path: {'location': location, 'bytes': facts[0], 'lines': facts[1]}}) %}
        {% endif %}
    {% endfor %}
    {{ return(files) }}
{% endmacro %}


{% macro is_hidden(path, folder) %}
    {{ return(modules.re.search('/[._]|\\.tmp$|_COPYING_$', path[folder | length:]) is not none) }}
{% endmacro %}


{#- The loaded files that the `withdraw` var names, each by its path or by a folder above it. -#}
{% macro named_for_withdrawal(loaded) %}
    {% set withdrawn = {} %}
    {% for given in hivetrail.as_list(var('withdraw')) %}
        {% set path = hivetrail.without_scheme(given).rstrip('/') %}
        {% for name in ([path] if path in loaded else loaded) if name == path or name.startswith(path ~ '/') %}
            {% do withdrawn.update({name: true}) %}
        {% else %}
            {% do log('No loaded file is at %s, so nothing is withdrawn for it.' % tojson(given), info=true) %}
        {% endfor %}
    {% endfor %}
    {{ return(withdrawn) }}
{% endmacro %}


{% macro scheme_pattern() %}
    {{ return('^[a-zA-Z0-9]+:(//[^/]*)?') }}
{% endmacro %}


{% macro without_scheme(location) %}
    {{ return(modules.re.sub(hivetrail.scheme_pattern(), '', location)) }}
{% endmacro %}


{#- For `dbt source freshness`. Only the parser can read a line's time, so this is the newest request that is loaded. -#}
{% macro newest_request() %}
    {% set limit = (run_started_at.timestamp() | int + 3600) * 1000 %}
    {% set newest = 'coalesce(max(case when last_ms <= %d then last_ms else first_ms end), 0)' % limit %}
    {{ return(hivetrail.hql('select %s from %s where first_ms <= %d' % (hivetrail.site_time(newest, 'UTC'), hivetrail.later_table('load_files'), limit))) }}
{% endmacro %}
