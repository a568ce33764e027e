{#- The raw files by path. Names that Hadoop hides, and Flume's open files, are left out. -#}
{% macro raw_files() %}
    {% set found, folder = var('raw_files'), (var('raw_logs') or '').rstrip('/') %}
    {% if flags.EMPTY or (found is none and not folder and not var('raw_table')) %}
        {% if flags.WHICH in ['run', 'build'] and not flags.EMPTY and not var('withdraw') %}
            {% do stop('Name the folder of raw logs in a var, as in `raw_logs: /path/to/logs`, or a table in raw_table.') %}
        {% endif %}
        {{ return({}) }}
    {% elif found is none %}
        {% set found = list_table() if var('raw_table') else adapter.dispatch('list_folder', 'hivetrail')(folder) %}
        {% do stop('There are no log files in %s; check the name.' % (var('raw_table') or folder))
            if not found and not table_state(later_table('load_files')) %}
    {% endif %}
    {% set files = {} %}
    {% for location, facts in found.items() %}
        {% set path = without_scheme(location) %}
        {% if not folder or not modules.re.search('/[._]|\\.tmp$|_COPYING_$', path[without_scheme(folder) | length:]) %}
            {% do files.update({path: {'location': location, 'bytes': facts[0], 'lines': facts[1]}}) %}
        {% endif %}
    {% endfor %}
    {{ return(files) }}
{% endmacro %}


{#- The loaded files that the `withdraw` var names, each by its path or by a folder above it. -#}
{% macro named_for_withdrawal(loaded) %}
    {% set withdrawn = {} %}
    {% for given in as_list(var('withdraw')) %}
        {% set path = without_scheme(given).rstrip('/') %}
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
    {{ return(modules.re.sub(scheme_pattern(), '', location)) }}
{% endmacro %}
