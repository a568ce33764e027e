-- The raw files that this load parses, keeps or withdraws. macros/load/plan.sql chooses them.
-- The parser reads the sources, so a change to them brings every file back into the plan.
-- depends_on: {{ ref('referrer_sources') }}, {{ source('hivetrail', 'raw_logs').render() }}
{{ select_rows(remembered('load', plan_load).files, declared_table().columns) if execute }}
