with placed as (
    select
        line_count,
        case
            when dt = '0000-00-00' or dt between '{{ first }}' and '{{ last }}' then outcome
            else 'other_days'
        end as label
    from mart_line_audit
)

select
    label,
    sum(line_count) as line_count
from placed
group by label
order by line_count desc, label
