models:
  - name: int_asset_days
    description: One row per day and host, saying whether its log shows the assets that people fetch.
    config:
      meta: {reach: visitors}
    data_tests:
      - unique_key:
          name: int_asset_days_unique_key
          arguments:
            columns: [dt, host]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: host
        data_type: string
        description: The host, or empty text if it is not logged.
      - name: shows_assets
        data_type: boolean
        description: A visitor that fetched none can be taken for a program.
      - name: shows_images
        data_type: boolean
        description: Most of those that fetched assets fetched an image too.
      - name: shows_protocol
        data_type: boolean
        description: Most visitors do not come in HTTP/1.0, as they would through some proxies.
      - name: visitors
        data_type: bigint
        description: Visitors that asked for a page, other than declared bots.
