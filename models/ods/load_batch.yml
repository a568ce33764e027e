models:
  - name: load_batch
    description: 'Bookkeeping: one row per line being loaded, with the columns of both ODS tables. Empty between runs.'
    config:
      materialized: load_batch
      meta: {partition: false, with_columns_of: [ods_rejects, ods_requests]}
    columns:
      - name: raw_file
        data_type: string
        description: '{{ doc("raw_file") }}'
      - name: outcome
        data_type: string
        description: request, rejected, skipped or erased.
