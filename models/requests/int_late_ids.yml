models:
  - name: int_late_ids
    description: One row per request that takes its visitor's user or cookie from a later one.
    config:
      meta: {needs_ids: true, part_days: 6}
    data_tests:
      - unique_key:
          name: int_late_ids_unique_key
          arguments:
            columns: [source_file, line_number]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: source_file
        data_type: string
        description: '{{ doc("source_file") }}'
      - name: line_number
        data_type: bigint
        description: '{{ doc("line_number") }}'
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
