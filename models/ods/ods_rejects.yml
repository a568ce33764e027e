models:
  - name: ods_rejects
    description: One row per unreadable line.
    config:
      meta: {partition: false, spread: source_file}
    data_tests:
      - unique_key:
          name: ods_rejects_unique_key
          arguments:
            columns: [source_file, line_number]
      - adds_up:
          name: ods_rejects_adds_up
          arguments:
            total: count(*)
            to: ref('load_files')
            expected: sum(case when outcome = 'rejected' then line_count else 0 end)
    columns:
      - name: source_file
        data_type: string
        description: '{{ doc("source_file") }}'
      - name: line_number
        data_type: bigint
        description: '{{ doc("line_number") }}'
      - name: reason
        data_type: string
        description: '{{ doc("reason") }}'
      - name: raw_line
        data_type: string
        description: '{{ doc("raw_line") }}'
