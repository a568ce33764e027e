-- One row per visitor, over all loaded history.
with totals as (
    {{ visitor_totals() }}
)

select * from totals
