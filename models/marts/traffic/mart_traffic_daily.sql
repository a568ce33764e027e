-- Traffic by day.
{{ traffic_by({'dt': 'dt'}) }}
