models:
  - name: int_daily_metrics
    description: One row per day, watched figure and what could explain it. The metric is_whole_day marks whole days.
    config:
      meta: {is_small: true}
    data_tests:
      - unique_key:
          name: int_daily_metrics_unique_key
          arguments:
            columns: [dt, metric, dimension, dimension_value]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: metric
        data_type: string
        description: visits, conversions, server_errors, response_ms or bot_requests.
      - name: dimension
        data_type: string
        description: total, channel, source, page or crawler.
      - name: dimension_value
        data_type: string
        description: Its name, or all for the total.
      - name: amount
        data_type: bigint
        description: The figure.
