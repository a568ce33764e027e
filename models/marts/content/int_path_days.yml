models:
  - name: int_path_days
    description: One row per day, path, bot and error.
    config:
      meta: {reach: [0, 1], part_days: 1}
    data_tests:
      - unique_key:
          name: int_path_days_unique_key
          arguments:
            columns: [dt, host, path, crawler, crawled_page, error_status, error_referrer]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: host
        data_type: string
        description: '{{ doc("host") }}'
      - name: path
        data_type: string
        description: The scrubbed path.
      - name: crawler
        data_type: string
        description: The bot that asked. NULL for people.
      - name: crawled_page
        data_type: string
        description: The page, if a bot was given one.
      - name: error_status
        data_type: int
        description: The status, if it is an error.
      - name: error_referrer
        data_type: string
        description: The scrubbed referrer of an error.
      - name: requests
        data_type: bigint
        description: Requests.
      - name: bytes
        data_type: bigint
        description: Bytes sent.
