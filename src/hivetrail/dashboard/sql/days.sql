select
    dt,
    sum(case when outcome = 'pageview' then line_count else 0 end) as pv
from mart_line_audit
where dt != '0000-00-00'
group by dt
order by dt
