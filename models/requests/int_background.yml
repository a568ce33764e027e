models:
  - name: int_background
    description: One row per request that is not what its kind says.
    data_tests:
      - unique_key:
          name: int_background_unique_key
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
      - name: kind
        data_type: string
        description: '{{ doc("kind") }}'
      - name: role
        data_type: string
        description: repeat, reload, typing, poll, call, prefetch, reported or embedded; or view, for a prefetch, a post or a beacon that was one.
