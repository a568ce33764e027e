-- Each day with lines, and whether the log reaches both its midnights.
select
    audit.dt,
    sum(case when audit.outcome = 'pageview' then audit.line_count else 0 end) as pv,
    count(whole.dt) > 0 as is_whole
from mart_line_audit as audit
left join int_whole_days as whole on audit.dt = whole.dt
where audit.dt != '0000-00-00'
group by audit.dt
order by dt
