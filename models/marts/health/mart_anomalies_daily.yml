models:
  - name: mart_anomalies_daily
    description: One row per figure that was unusual on a whole day, and per channel, source, page or crawler that explains most of the change.
    config:
      meta: {is_small: true, looks_back: [baseline_days, 1]}
    data_tests:
      - unique_key:
          name: mart_anomalies_daily_unique_key
          arguments:
            columns: [dt, metric, dimension, dimension_value]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: metric
        data_type: string
        description: visits, conversions, server_errors, response_ms or bot_requests; or outage, for an hour of mostly server errors; or asset_logging, 1 or 0, on the day that the log starts or stops showing assets.
      - name: dimension
        data_type: string
        description: total, channel, source, page, crawler or hour.
      - name: dimension_value
        data_type: string
        description: Its name, or all for the total.
      - name: observed
        data_type: bigint
        description: The day's figure. Never add it up, since the row of a total includes those of its causes.
      - name: expected
        data_type: double
        description: The median of the same weekdays before it. 0 for an outage.
      - name: direction
        data_type: string
        description: up or down.
