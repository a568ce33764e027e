models:
  - name: mart_navigation_daily
    description: One row per day and navigation page.
    config:
      meta: {is_small: true, is_light: true}
    data_tests:
      - unique_key:
          name: mart_navigation_daily_unique_key
          arguments:
            columns: [dt, host, page]
      - holds:
          name: mart_navigation_daily_holds
          arguments:
            expression: left_before_content + returned_from_content <= pv
    columns:
      - name: dt
        data_type: string
        description: Day on which the visit began, as YYYY-MM-DD.
      - name: page
        data_type: string
        description: '{{ doc("page") }}'
      - name: pv
        data_type: bigint
        description: '{{ doc("pv") }}'
      - name: left_before_content
        data_type: bigint
        description: '{{ doc("left_before_content") }}'
      - name: returned_from_content
        data_type: bigint
        description: '{{ doc("returned_from_content") }}'
      - name: host
        data_type: string
        description: '{{ doc("host") }}'
