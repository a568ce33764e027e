-- Where each order was first seen, before the latest days. macros/build/summaries.sql explains it.
-- depends_on: {{ ref('visit_goals') }}, {{ ref('load_days') }}
with orders as (
    {{ first_orders() }}
)

select * from orders
