models:
  - name: mart_bandwidth_daily
    description: One row per day, host and path.
    config:
      meta: {is_light: true, reach: [0, 1]}
    data_tests:
      - unique_key:
          name: mart_bandwidth_daily_unique_key
          arguments:
            columns: [dt, host, path]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: host
        data_type: string
        description: '{{ doc("host") }}'
      - name: path
        data_type: string
        description: '{{ doc("path") }}'
      - name: requests
        data_type: bigint
        description: '{{ doc("requests") }}'
      - name: bytes
        data_type: bigint
        description: '{{ doc("bytes") }}'
      - name: bot_bytes
        data_type: bigint
        description: Those sent to bots.
