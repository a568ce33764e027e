models:
  - name: int_judged_days
    description: One row per whole day, with why it cannot be compared with earlier ones.
    config:
      meta: {looks_back: 43}
    data_tests:
      - unique_key:
          name: int_judged_days_unique_key
          arguments:
            columns: [dt]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: why_not
        data_type: string
        description: short_history or few_visits. NULL for a day that is compared.
