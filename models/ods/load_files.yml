models:
  - name: load_files
    description: 'Bookkeeping: one row per loaded raw file, day and outcome of parsing.'
    config:
      meta: {partition: false}
    data_tests:
      - unique_key:
          name: load_files_unique_key
          arguments:
            columns: [raw_file, dt, outcome]
    columns:
      - name: raw_file
        data_type: string
        description: '{{ doc("raw_file") }}'
      - name: file_bytes
        data_type: bigint
        description: '{{ doc("file_bytes") }}'
      - name: source_file
        data_type: string
        description: '{{ doc("source_file") }}'
      - name: dt
        data_type: string
        description: Day of the lines, or 0000-00-00 if they have none.
      - name: outcome
        data_type: string
        description: request, rejected, skipped or erased.
      - name: line_count
        data_type: bigint
        description: '{{ doc("line_count") }}'
      - name: first_line
        data_type: bigint
        description: Lowest line_number among them.
      - name: last_line
        data_type: bigint
        description: Highest line_number among them.
      - name: first_ms
        data_type: bigint
        description: The earliest of their instants, in milliseconds since 1970.
      - name: last_ms
        data_type: bigint
        description: The latest.
      - name: beacons
        data_type: bigint
        description: How many of them report a view or an event.
