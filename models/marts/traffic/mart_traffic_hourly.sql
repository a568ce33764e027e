-- Traffic by hour of the site's clock.
{{ traffic_by({'dt': 'dt', 'hour_of_day': 'cast(hour(happened_at) as int)'}) }}
