models:
  - name: mart_crawler_pages_daily
    description: One row per day, bot and page that it was given.
    config:
      meta: {is_light: true, reach: [0, 1]}
    data_tests:
      - unique_key:
          name: mart_crawler_pages_daily_unique_key
          arguments:
            columns: [dt, crawler, host, page]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: crawler
        data_type: string
        description: '{{ doc("crawler") }}'
      - name: host
        data_type: string
        description: '{{ doc("host") }}'
      - name: page
        data_type: string
        description: '{{ doc("page") }}'
      - name: requests
        data_type: bigint
        description: '{{ doc("requests") }}'
