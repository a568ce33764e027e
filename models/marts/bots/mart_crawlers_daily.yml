models:
  - name: mart_crawlers_daily
    description: One row per day and bot.
    config:
      meta: {is_small: true, reach: [0, 1]}
    data_tests:
      - unique_key:
          name: mart_crawlers_daily_unique_key
          arguments:
            columns: [dt, crawler]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: crawler
        data_type: string
        description: '{{ doc("crawler") }}'
      - name: category
        data_type: string
        description: search, ai, seo, monitor, tool, scanner or undeclared.
      - name: bot_rule
        data_type: string
        description: '{{ doc("bot_rule") }}'
      - name: requests
        data_type: bigint
        description: '{{ doc("requests") }}'
      - name: bytes
        data_type: bigint
        description: '{{ doc("bytes") }}'
      - name: visitors
        data_type: bigint
        description: '{{ doc("visitors") }}'
