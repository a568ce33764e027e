models:
  - name: load_plan
    description: 'Bookkeeping: one row per raw file that the latest load parsed, kept or withdrew.'
    config:
      materialized: load_plan
      meta: {partition: false}
    columns:
      - name: raw_file
        data_type: string
        description: '{{ doc("raw_file") }}'
      - name: task
        data_type: string
        description: parse, withdraw, keep for a file that is gone and whose rows stay, or expire.
      - name: file_location
        data_type: string
        description: The file's address as the engine sees it.
      - name: file_bytes
        data_type: bigint
        description: '{{ doc("file_bytes") }}'
      - name: line_count
        data_type: bigint
        description: Lines in the file, if known before parsing.
      - name: earlier_days
        data_type: string
        description: The days on which the file had lines before this load, separated by commas.
