models:
  - name: mart_transitions_daily
    description: One row per day and pair of pages viewed one after the other, dated by the first.
    config:
      meta: {is_light: true}
    data_tests:
      - unique_key:
          name: mart_transitions_daily_unique_key
          arguments:
            columns: [dt, from_host, from_page, to_host, to_page]
      - adds_up:
          name: mart_transitions_daily_adds_up
          arguments:
            total: sum(transitions)
            to: ref('pageviews')
            expected: sum(case when is_exit then 0 else 1 end)
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: from_page
        data_type: string
        description: The earlier page.
      - name: to_page
        data_type: string
        description: The page viewed next in the visit.
      - name: transitions
        data_type: bigint
        description: Times that this happened.
      - name: from_host
        data_type: string
        description: The host of the first page.
      - name: to_host
        data_type: string
        description: The host of the second page.
