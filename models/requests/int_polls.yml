models:
  - name: int_polls
    description: One row per request that repeats a path at a steady beat.
    config:
      meta: {part_days: 1}
    data_tests:
      - unique_key:
          name: int_polls_unique_key
          arguments:
            columns: [dt, visitor_id, order_in_second]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: epoch_second
        data_type: bigint
        description: '{{ doc("epoch_second") }}'
      - name: order_in_second
        data_type: int
        description: '{{ doc("order_in_second") }}'
