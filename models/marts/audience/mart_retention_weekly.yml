models:
  - name: mart_retention_weekly
    description: One row per week of first visits and later week in which any of those visitors came. Without a cookie or user, a visitor is an address and a browser, so many who return look new.
    config:
      meta: {is_light: true, partition: false}
    data_tests:
      - unique_key:
          name: mart_retention_weekly_unique_key
          arguments:
            columns: [cohort_week, weeks_later]
    columns:
      - name: cohort_week
        data_type: string
        description: The Monday of the week of their first visit.
      - name: weeks_later
        data_type: int
        description: 0 is that week itself.
      - name: visitors
        data_type: bigint
        description: Those that began a visit in the week.
      - name: share
        data_type: double
        description: Their share of the cohort.
