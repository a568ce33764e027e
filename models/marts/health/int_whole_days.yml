models:
  - name: int_whole_days
    description: One row per day that the log covers from midnight to midnight.
    config:
      meta: {is_small: true}
    data_tests:
      - unique_key:
          name: int_whole_days_unique_key
          arguments:
            columns: [dt]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: hours_with_lines
        data_type: bigint
        description: The hours of the day that have a request.
