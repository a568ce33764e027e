-- One row per line of the files in load_plan, as the parser gives it.
-- macros/engines/hive_parse.sql supplies the lines and the command. DuckDB has no TRANSFORM, and
-- runs the same parser in a pool of processes.
-- depends_on: {{ ref('load_plan') }}
-- noqa: disable=PRS,LT02,LT09,AL02
select
    transform(raw_file, byte_offset, line)
    using 'parser command'
    as ({{ parser_columns() }})
    row format delimited fields terminated by '\001' null defined as '\002'
from raw_logs
