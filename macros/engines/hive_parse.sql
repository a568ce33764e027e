{#- Hive reads raw files where they lie and streams their lines through the parser. -#}

{% macro hive__list_folder(folder) %}
    {% if modules.re.search('["\\\\;*?{}\\[\\]]', folder) or not without_scheme(folder).startswith('/') %}
        {{ exceptions.raise_compiler_error('raw_logs must be the absolute path of one folder, without wildcards.') }}
    {% endif %}
    {% set files = {} %}
    {% for line in first_column('dfs -ls -R "' ~ folder ~ '"') %}
        {% set entry = modules.re.match('-.*? (\\d+) \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d (.*)', line) %}
        {% if entry %}
            {% do files.update({entry[2]: [entry[1] | int, none]}) %}
        {% endif %}
    {% endfor %}
    {{ return(files) }}
{% endmacro %}


{#- Fills load_batch, and returns how many lines went in. -#}
{% macro hive__parse_files(sql, files, options, state) %}
    {% do create_described_table() %}
    {% if not files %}
        {{ return(0) }}
    {% endif %}
    {% do hive_session(state) %}
    {% do declare_input(files) %}
    {% set path = 'regexp_replace(input__file__name, %s, %s)' % (literal(scheme_pattern()), literal('')) %}
    {% set source = '%s where %s in (%s)' % (own_table('load_input'), path, literals(files | map(attribute='raw_file'))) %}

    {% if var('files_are_parsed') %}
        {% set columns = model.columns.keys() | list %}
        {% do run_query('insert overwrite table %s select %s as raw_file, %s from %s' % (this, path, columns[1:] | join(', '), source)) %}
    {% else %}
        {% set job = {'options': options, 'split_files': headers_of_split_files(files, path, source)} %}
        {% set lines = 'select %s as raw_file, block__offset__inside__file as byte_offset, line from %s' % (path, source) %}
        {% set query = sql.replace("'parser command'", "'%s'" % add_parser(job)).replace('from raw_logs', 'from (%s) as raw_logs' % lines) %}
        {% do run_query('insert overwrite table ' ~ this ~ '\n' ~ query) %}
    {% endif %}

    {% set counts = files | map(attribute='line_count') | list %}
    {#- The first line of a chunk is its preface, and no line of the log. #}
    {% set prefaces = modules.re.findall('(?m)\\.chunk\\.gz$', files | map(attribute='raw_file') | join('\n')) | length %}
    {% set lines_in = run_query('select count(*) from ' ~ source)[0][0] - prefaces if none in counts else counts | sum %}
    {% do run_query('drop table ' ~ own_table('load_input')) %}
    {{ return(lines_in) }}
{% endmacro %}


{#- An external table with a partition for each folder that has new files, so that no other folder
    is read. Dropping it leaves the files alone. -#}
{% macro declare_input(files) %}
    {% set input = own_table('load_input') %}
    {% do run_query('drop table if exists ' ~ input) %}
    {% set declaration %}
        create external table {{ input }}
        {%- if var('files_are_parsed') %}
            ({{ hive_columns(model.columns.values()) }}) partitioned by (folder int)
            row format delimited fields terminated by '\001' null defined as '\002' stored as textfile
        {%- else %}
            (line string) partitioned by (folder int) stored as textfile
            tblproperties ('serialization.last.column.takes.rest' = 'true')
        {%- endif %}
    {% endset %}
    {% do run_query(declaration) %}

    {#- A partition takes in the folders below it. #}
    {% set all_folders, folders = [], [] %}
    {% for file in files %}
        {% do all_folders.append(file.file_location.rpartition('/')[0] ~ '/') %}
    {% endfor %}
    {% for folder in all_folders | unique(case_sensitive=true) | sort(case_sensitive=true) %}
        {% if not folders or not folder.startswith(folders[-1][1]) %}
            {% do folders.append([folders | length, folder]) %}
        {% endif %}
    {% endfor %}
    {% for some in folders | batch(200) %}
        {% set addition -%}
            alter table {{ input }} add
            {%- for number, folder in some %} partition (folder = {{ number }}) location {{ literal(folder) }}{% endfor %}
        {%- endset %}
        {% do run_query(addition) %}
    {% endfor %}
{% endmacro %}


{#- Lets Hive split only files larger than `split_bytes`, and finds the lines in those that may be
    W3C or CSV headers, which a task in the middle of the file would not see. -#}
{% macro headers_of_split_files(files, path, source) %}
    {% set large = files | selectattr('file_bytes', 'gt', var('split_bytes')) | map(attribute='raw_file') | list %}
    {% set headers = {} %}
    {% for name in large if not name.endswith(('.gz', '.bz2', '.deflate')) %}
        {% do headers.update({name: []}) %}
    {% endfor %}
    {#- Offsets do not place the lines of a split bzip2 file. #}
    {% set has_bzip2 = modules.re.search('(?m)\\.bz2$', large | join('\n')) %}
    {% set split_bytes = 2 ** 60 if has_bzip2 else var('split_bytes') | int %}
    {% do run_query('set mapreduce.input.fileinputformat.split.minsize=%d' % split_bytes) %}
    {#- By default a lone CR would end a line too. #}
    {% do run_query('set textinputformat.record.delimiter=${system:line.separator}') %}
    {% if has_bzip2 or not headers %}
        {{ return({}) }}
    {% endif %}

    {% set query -%}
        select {{ path }}, block__offset__inside__file, line from {{ source }}
        and {{ path }} in ({{ literals(headers) }}) and length(line) between 5 and 4096
        and (instr(line, '#Fields:') between 1 and 2 or (block__offset__inside__file < 4096 and line not rlike '[0-9]{4}'))
        order by 2
    {%- endset %}
    {% for name, offset, line in run_query(query) %}
        {% if not headers[name] or headers[name][-1][1] != line %}
            {% do headers[name].append([offset | int, line]) %}
        {% endif %}
    {% endfor %}
    {{ return(headers) }}
{% endmacro %}


{#- Ships the parser to the workers, and returns the command that runs it. -#}
{% macro add_parser(job) %}
    {% if not parser_archive() %}
        {{ exceptions.raise_compiler_error('Set HIVETRAIL_PARSER to the archive that `hivetrail bundle` writes.') }}
    {% endif %}
    {% set geoip = job.options.geoip_database %}
    {% for file in [parser_archive(), geoip] if file %}
        {% do run_query('add file ' ~ (file if without_scheme(file) != file else 'file://' ~ file | urlencode)) %}
    {% endfor %}
    {% do job.options.update({'geoip_database': geoip and geoip.split('/')[-1]}) %}
    {% set argument = tojson(job) | urlencode %}
    {#- Linux takes 128 KiB in one argument. #}
    {% if argument | length > 120000 %}
        {{ exceptions.raise_compiler_error('The settings and referrer sources exceed the 120 kB that TRANSFORM can take.') }}
    {% endif %}
    {#- -I -S: use nothing but the archive, whatever the worker has installed. #}
    {{ return([var('worker_python'), '-I -S', parser_archive().split('/')[-1], argument] | join(' ')) }}
{% endmacro %}


{% macro hive__empty_batch() %}
    {#- TRUNCATE is refused on some servers, which make every table external. #}
    {% do run_query('drop table if exists ' ~ own_table('load_batch')) %}
    {% do run_query('create table %s (%s) stored as parquet' % (
        own_table('load_batch'), hive_columns(graph.nodes['model.hivetrail.load_batch'].columns.values()))) %}
{% endmacro %}


{% macro parser_columns() -%}
    {%- for column in model.columns.values() -%}
        {{ column.name }} {{ column.data_type }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
