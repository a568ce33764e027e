-- The weeks that overlap the chosen days. The mart follows each to the end of the log.
select * from mart_retention_weekly
where cohort_week between cast(date_sub('{{ first }}', 6) as string) and '{{ last }}'
order by cohort_week, weeks_later
