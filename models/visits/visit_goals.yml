models:
  - name: visit_goals
    description: One row per visit and goal that it reached, or per order if the goal names its orders.
    config:
      meta: {needs: [goals], looks_back: memory_days, remembers_orders: true, is_passed_on: true}
    data_tests:
      - unique_key:
          name: visit_goals_unique_key
          arguments:
            columns: [visit_id, goal, conversion_number]
    columns:
      - name: dt
        data_type: string
        description: Day on which the visit began, as YYYY-MM-DD.
      - name: visit_id
        data_type: string
        description: '{{ doc("visit_id") }}'
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: goal
        data_type: string
        description: '{{ doc("goal") }}'
      - name: revenue
        data_type: decimal(18,4)
        description: '{{ doc("revenue") }}'
      - name: epoch_second
        data_type: bigint
        description: When the visit first reached the goal, in seconds since 1970.
      - name: conversion_number
        data_type: int
        description: '{{ doc("conversion_number") }}'
