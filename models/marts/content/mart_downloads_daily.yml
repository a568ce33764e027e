models:
  - name: mart_downloads_daily
    description: One row per day and file that people downloaded.
    config:
      meta: {is_light: true}
    data_tests:
      - unique_key:
          name: mart_downloads_daily_unique_key
          arguments:
            columns: [dt, host, path]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: path
        data_type: string
        description: '{{ doc("path") }}'
      - name: downloads
        data_type: bigint
        description: Whole responses, and one for each visitor who fetched the file only in pieces.
      - name: bytes
        data_type: bigint
        description: '{{ doc("bytes") }}'
      - name: host
        data_type: string
        description: '{{ doc("host") }}'
