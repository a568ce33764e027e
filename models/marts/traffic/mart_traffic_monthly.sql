-- Traffic by calendar month.
{{ traffic_by({'month_start': "concat(substr(dt, 1, 7), '-01')"}) }}
