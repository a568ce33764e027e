models:
  - name: mart_keywords_daily
    description: One row per day, source and search keyword.
    config:
      meta: {is_light: true}
    data_tests:
      - unique_key:
          name: mart_keywords_daily_unique_key
          arguments:
            columns: [dt, source, keyword]
    columns:
      - name: dt
        data_type: string
        description: Day on which the visit began, as YYYY-MM-DD.
      - name: source
        data_type: string
        description: '{{ doc("source") }}'
      - name: keyword
        data_type: string
        description: '{{ doc("keyword") }}'
      - name: visits
        data_type: bigint
        description: '{{ doc("visits") }}'
      - name: bounces
        data_type: bigint
        description: '{{ doc("bounces") }}'
