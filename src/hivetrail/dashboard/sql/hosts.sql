select distinct host from mart_pages_daily
where dt between '{{ first }}' and '{{ last }}' and host is not null
order by host
limit 2
