models:
  - name: mart_crawl_returns_daily
    description: One row per day and search or AI company.
    config:
      meta: {is_small: true, is_light: true}
    data_tests:
      - unique_key:
          name: mart_crawl_returns_daily_unique_key
          arguments:
            columns: [dt, company]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: company
        data_type: string
        description: Its name.
      - name: pages_crawled
        data_type: bigint
        description: Requests for pages by bots that give one of its names.
      - name: visits
        data_type: bigint
        description: Unpaid visits from its search engine or assistant.
