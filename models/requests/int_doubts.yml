models:
  - name: int_doubts
    description: One row per request that may not be what its kind says.
    config:
      meta: {part_days: 1}
    data_tests:
      - unique_key:
          name: int_doubts_unique_key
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
      - name: epoch_ms
        data_type: bigint
        description: '{{ doc("epoch_ms") }}'
      - name: kind
        data_type: string
        description: '{{ doc("kind") }}'
      - name: hint
        data_type: string
        description: '{{ doc("hint") }}'
      - name: url
        data_type: string
        description: Its path and query.
      - name: doubt
        data_type: string
        description: As in int_activity.
      - name: doubted_shape
        data_type: string
        description: Its shape, if many requests of that shape came too quickly for a click.
