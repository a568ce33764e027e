models:
  - name: int_paces
    description: One row per day and visitor that took many pages, with how fast and how evenly.
    config:
      meta: {part_days: 1}
    data_tests:
      - unique_key:
          name: int_paces_unique_key
          arguments:
            columns: [dt, visitor_id]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: steady_pages
        data_type: bigint
        description: Pages that came as long after the last as that did after the one before.
      - name: arrivals
        data_type: bigint
        description: Pages that another site referred, if it took many pages.
      - name: has_burst
        data_type: boolean
        description: It took fast_pages at pages_per_minute.
      - name: has_long_burst
        data_type: boolean
        description: It took three times as many at that rate.
