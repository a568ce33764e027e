models:
  - name: load_past_visitors
    description: 'Bookkeeping, on Hive: one row per visitor of all but the latest days.'
    config:
      enabled: "{{ (target.type == 'hive') | as_bool }}"
      meta: {partition: false, sums_up: visits, with_columns_of: [visitors]}
    columns:
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
