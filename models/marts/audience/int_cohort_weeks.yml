models:
  - name: int_cohort_weeks
    description: One row per week, and week in which its visitors first came.
    config:
      meta: {is_small: true, period: week, partition: week_start}
    data_tests:
      - unique_key:
          name: int_cohort_weeks_unique_key
          arguments:
            columns: [week_start, cohort_week]
    columns:
      - name: week_start
        data_type: string
        description: The Monday of the week.
      - name: cohort_week
        data_type: string
        description: The Monday of the week of their first visit.
      - name: visitors
        data_type: bigint
        description: Those that began a visit in the week.
