-- Traffic by week, from Monday. 1 January 1970 was a Thursday.
{{ traffic_by({'week_start': "cast(date_sub(dt, (datediff(dt, '1970-01-01') + 3) % 7) as string)"}) }}
