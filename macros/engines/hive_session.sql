{#- dbt opens a session for each model. This sets only what the query needs and the server lacks. -#}
{% macro hive_session(query, partitions=0, is_whole=false) %}
    {% set reads = modules.re.findall('(?:from|join)\\s+(\\w+)\\s', query) %}
    {% set shared_steps = reads | groupby(none) | map('last') | map('length') | select('gt', 2) | list %}
    {% set sorts = partitions > 40 %}
    {#- The first three avoid wrong results that Hive is known to give. Sorting by day is twice as
        slow, but without it a task holds a Parquet writer for each. Hive 3 and 4 name it differently. #}
    {% set wanted = [
        ['hive.vectorized.execution.ptf.enabled', 'false', modules.re.search('\\bover\\b|int_requests', query)],
        ['hive.auto.convert.anti.join', 'false', 'left join' in query],
        ['hive.optimize.cte.materialize.threshold', '-1', shared_steps],
        ['hive.exec.dynamic.partition.mode', 'nonstrict', partitions],
        ['hive.exec.max.dynamic.partitions', '20000', sorts],
        ['hive.exec.max.dynamic.partitions.pernode', '20000', sorts],
        ['hive.optimize.sort.dynamic.partition', 'true', sorts],
        ['hive.optimize.sort.dynamic.partition.threshold', '1' if sorts else '-1', partitions and (sorts or is_whole)],
    ] %}
    {% set server = remembered('server settings', hive_settings) %}
    {% for name, value, is_needed in wanted if is_needed and server.get(name, value) != value %}
        {% do run_query('set %s=%s' % (name, value)) %}
    {% endfor %}
{% endmacro %}


{% macro hive_settings() %}
    {{ return(dict(modules.re.findall('(?m)^(hive\\.[\\w.]+)=(.*)$', rows_of('set -v') | map('first') | join('\n')))) }}
{% endmacro %}
