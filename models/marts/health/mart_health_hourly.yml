models:
  - name: mart_health_hourly
    description: One row per hour and host, over people's and bots' requests.
    config:
      meta: {is_small: true, reach: [0, 1]}
    data_tests:
      - unique_key:
          name: mart_health_hourly_unique_key
          arguments:
            columns: [dt, hour_of_day, host]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: hour_of_day
        data_type: int
        description: '{{ doc("hour_of_day") }}'
      - name: host
        data_type: string
        description: '{{ doc("host") }}'
      - name: requests
        data_type: bigint
        description: '{{ doc("requests") }}'
      - name: server_errors
        data_type: bigint
        description: Requests answered 5xx. mart_errors_daily has their paths.
      - name: median_response_ms
        data_type: double
        description: NULL if the log has no response times.
      - name: p95_response_ms
        data_type: double
        description: One request in twenty took longer.
