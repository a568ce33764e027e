models:
  - name: int_opened
    description: One row per doubted URL that its visitor had open.
    config:
      meta: {part_days: 1}
    data_tests:
      - unique_key:
          name: int_opened_unique_key
          arguments:
            columns: [dt, visitor_id, url]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: url
        data_type: string
        description: Its path and query.
      - name: last_doubted
        data_type: int
        description: The order_in_second of its last doubted request.
      - name: last_ms
        data_type: bigint
        description: When it last referred a request, in milliseconds since 1970.
      - name: last_sure_ms
        data_type: bigint
        description: Likewise, images aside.
