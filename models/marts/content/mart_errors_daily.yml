models:
  - name: mart_errors_daily
    description: One row per day, path and status of 400 or more.
    data_tests:
      - unique_key:
          name: mart_errors_daily_unique_key
          arguments:
            columns: [dt, host, path, status]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: path
        data_type: string
        description: '{{ doc("path") }}'
      - name: status
        data_type: int
        description: '{{ doc("status") }}'
      - name: requests
        data_type: bigint
        description: '{{ doc("requests") }}'
      - name: people_requests
        data_type: bigint
        description: Those that were not from bots.
      - name: top_referrer
        data_type: string
        description: The referrer that sent the most people, else the most requests.
      - name: host
        data_type: string
        description: '{{ doc("host") }}'
