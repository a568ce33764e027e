models:
  - name: int_judged_days
    description: One row per whole day, with why it cannot be compared with earlier ones.
    config:
      meta: {is_small: true, looks_back: [baseline_days, 1]}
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
        description: not_whole, changed_logging, short_history or few_visits. NULL for a day that is compared.
      - name: days_since_change
        data_type: int
        description: Only days that lie fewer than this many back are compared with it.
      - name: asset_logging
        data_type: string
        description: stopped or started, if the log did so with assets on this day.
