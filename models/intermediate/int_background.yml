models:
  - name: int_background
    description: One row per request of kind page that no person asked for.
    config:
      meta: {reach: requests, part_days: 6}
    data_tests:
      - unique_key:
          name: int_background_unique_key
          arguments:
            columns: [visitor_id, epoch_second, order_in_second]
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
      - name: reason
        data_type: string
        description: repeat, poll or call.
      - name: may_be_action
        data_type: boolean
        description: It can still reach a goal or a step.
