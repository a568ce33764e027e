{#- Hive reads raw files where they lie and streams their lines through the parser. -#}

{% macro hive__list_folder(folder) %}
    {% if modules.re.search('["\\\\;*?{}\\[\\]]', folder) or not without_scheme(folder).startswith('/') %}
        {% do stop('raw_logs must be the absolute path of one folder, without wildcards.') %}
    {% endif %}
    {% set files, listing = {}, rows_of('dfs -ls -R "' ~ folder ~ '"') | map('first') | join('\n') %}
    {% for size, path in modules.re.findall('(?m)^-.*? (\\d+) \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d (.*)', listing) %}
        {% do files.update({path: [size | int, none]}) %}
    {% endfor %}
    {{ return(files) }}
{% endmacro %}


{#- Only a scan shows which files a table reads. A file's size here is that of its text. -#}
{% macro list_table() %}
    {% set files, lines = {}, raw_lines(none) %}
    {% for name, size in rows_of('select raw_file, sum(length(line) + 1) from (%s) as raw_lines group by raw_file' % lines) %}
        {% do files.update({name: [size | int, none]}) %}
    {% endfor %}
    {{ return(files) }}
{% endmacro %}


{#- The source's lines in these files, or in all. -#}
{% macro raw_lines(files) -%}
    {%- set path = 'regexp_replace(input__file__name, %s, %s)' % (literal(scheme_pattern()), literal('')) -%}
    select
        {{ path }} as raw_file,
        {% if var('files_are_parsed') -%}
        {{ column_names()[1:] | join(', ') }}
        {%- else -%}
        block__offset__inside__file as byte_offset,
        {{ identifier(var('raw_column')) if var('raw_table') else 'line' }} as line
        {%- endif %}
    from {{ source('hivetrail', 'raw_logs').render() }}
    where
        {{ 'true' if files is none else '%s in (%s)' % (path, literals(files | map('first') | list or [''])) }}
        {%- for column, value in var('raw_partitions').items() if var('raw_table') %}
        and {{ identifier(column) }} in ({{ literals(as_list(value)) }})
        {%- endfor %}
{%- endmacro %}


{#- Points the source at the folders that have files to parse, so that no other folder is read. -#}
{% macro hive__declare_input(locations) %}
    {% if var('raw_table') %}
        {{ return('') }}
    {% endif %}
    {% set input = source('hivetrail', 'raw_logs') %}
    {#- A server may be set to delete an external table's files with it, and these are the user's logs. #}
    {% set keep_files = "'external.table.purge' = 'false'" %}
    {% if load_cached_relation(input) %}
        {% do run_query('alter table %s set tblproperties (%s)' % (input, keep_files)) %}
        {% do run_query('drop table %s' % input) %}
    {% endif %}
    {% set declaration %}
        create external table {{ input }}
        {%- if var('files_are_parsed') %}
            ({{ hive_columns(declared_table(graph.nodes['model.hivetrail.load_batch']).columns) }}) partitioned by (folder int)
            row format delimited fields terminated by '\001' null defined as '\002' stored as textfile
        {%- else %}
            (line string) partitioned by (folder int) stored as textfile
        {%- endif %}
        tblproperties ({{ keep_files }}, 'serialization.last.column.takes.rest' = '{{ (not var('files_are_parsed')) | lower }}')
    {% endset %}
    {% do adapter.create_schema(input) if input.schema != this.schema %}
    {% do run_query(declaration) %}

    {#- A partition takes in the folders below it. #}
    {% set folders = [] %}
    {% for folder in modules.re.findall('(?m)^.*/', locations | join('\n')) | unique(case_sensitive=true) | sort(case_sensitive=true) %}
        {% do folders.append([folders | length, folder]) if not folders or not folder.startswith(folders[-1][1]) %}
    {% endfor %}
    {% for some in folders | batch(200) %}
        {% set addition -%}
            alter table {{ input }} add
            {%- for number, folder in some %} partition (folder = {{ number }}) location {{ literal(folder) }}{% endfor %}
        {%- endset %}
        {% do run_query(addition) %}
    {% endfor %}
{% endmacro %}


{#- The statements that must come before the TRANSFORM query, and the command that it runs. -#}
{% macro parser_session(files) %}
    {% set job, statements = parser_job(), [] %}
    {% set geoip = job.options.geoip_database %}
    {% for file in [parser_archive(), geoip] if file %}
        {% do statements.append('add file ' ~ (file if without_scheme(file) != file else 'file://' ~ file | urlencode)) %}
    {% endfor %}
    {#- Hive splits only files larger than `split_bytes`, and none if one is bzip2, where offsets place no line. #}
    {% set large = files | selectattr(2, 'gt', var('split_bytes')) | list %}
    {% set splits = target.type == 'hive' and not modules.re.search('(?m)\\.bz2$', large | map('first') | join('\n')) and not var('raw_table') %}
    {% do statements.append('set mapreduce.input.fileinputformat.split.minsize=%d' % (var('split_bytes') | int if splits else 2 ** 60)) %}
    {#- By default a lone CR would end a line too. #}
    {% do statements.append('set textinputformat.record.delimiter=${system:line.separator}') %}
    {% do job.options.update({'geoip_database': geoip and geoip.split('/')[-1]}) %}
    {% do job.update({'split_files': headers_of_split_files(large) if splits else {}}) %}
    {#- -I -S: use nothing but the archive, whatever the worker has installed. #}
    {{ return([statements, [var('worker_python'), '-I -S', parser_archive().split('/')[-1], tojson(job) | urlencode] | join(' ')]) }}
{% endmacro %}


{#- The lines that may be W3C or CSV headers, which a task in the middle of a file would not see. -#}
{% macro headers_of_split_files(files) %}
    {% set headers, plain = {}, [] %}
    {% for file in files if not file[0].endswith(('.gz', '.deflate')) %}
        {% do headers.update({file[0]: []}) %}
        {% do plain.append(file) %}
    {% endfor %}
    {% set query -%}
        select raw_file, byte_offset, line from ({{ raw_lines(plain) }}) as raw_lines
        where length(line) between 5 and 4096
            and (instr(line, '#Fields:') between 1 and 2 or (byte_offset < 4096 and line not rlike '[0-9]{4}'))
    {%- endset %}
    {% set is_due = plain and not flags.EMPTY and build_plan().place != table_state(this).place %}
    {% for name, offset, line in (rows_of(query) if is_due else []) | sort(attribute=1) %}
        {% do headers[name].append([offset | int, line]) if not headers[name] or headers[name][-1][1] != line %}
    {% endfor %}
    {{ return(headers) }}
{% endmacro %}


{#- Fills load_batch. Returns how many lines the files have, unless load_plan knows. -#}
{% macro hive__parse_files(table, files) %}
    {% do stop('Set HIVETRAIL_PARSER to the archive that `hivetrail bundle` writes.') if not parser_archive() %}
    {% set statements = sql.split(';') %}
    {#- Linux takes 128 KiB in one argument. #}
    {% if modules.re.search("using '[^']{120000}", statements[-1]) %}
        {% do stop('The settings and referrer sources exceed the 120 kB that TRANSFORM can take.') %}
    {% endif %}
    {#- Hive takes ADD FILE only with no comment before it, and add_query adds none. #}
    {% for statement in statements[:-1] %}
        {% do adapter.add_query(statement | trim, auto_begin=false) %}
    {% endfor %}
    {% set steps, rows = split_query(statements[-1]) %}
    {% do run_query('%sinsert overwrite table %s select %s from %s' % (steps, table.name, column_names() | join(', '), rows)) %}
    {% if none in files | map(attribute=3) %}
        {#- The first line of a chunk is its preface, and no line of the log. #}
        {% set prefaces = 0 if var('files_are_parsed') else (files | map('first') | join('\n') ~ '\n').count('.chunk.gz\n') %}
        {{ return(rows_of('select count(*) from (%s) as raw_lines' % raw_lines(files))[0][0] - prefaces) }}
    {% endif %}
{% endmacro %}
