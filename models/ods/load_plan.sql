-- The raw files that this run parses or withdraws. macros/build/plan.sql finds them.
-- The parser reads the sources, so a change to them brings every file back into the plan.
-- depends_on: {{ ref('referrer_sources') }}
select * from {{ this }}
