-- The same as visitors, but without the latest days. macros/build/summaries.sql explains it.
-- depends_on: {{ ref('visitors') }}, {{ ref('load_days') }}
with totals as (
    {{ visitor_totals() }}
)

select * from totals
