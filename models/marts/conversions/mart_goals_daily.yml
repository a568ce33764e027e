models:
  - name: mart_goals_daily
    description: One row per day and goal that was reached.
    config:
      meta: {is_small: true, is_light: true, needs: [goals]}
    data_tests:
      - unique_key:
          name: mart_goals_daily_unique_key
          arguments:
            columns: [dt, goal]
      - adds_up:
          name: mart_goals_daily_adds_up
          arguments:
            total: coalesce(sum(conversions), 0)
            to: ref('visits')
            expected: sum(conversions)
    columns:
      - name: dt
        data_type: string
        description: Day on which the visit began, as YYYY-MM-DD.
      - name: goal
        data_type: string
        description: '{{ doc("goal") }}'
      - name: conversions
        data_type: bigint
        description: '{{ doc("conversions") }}'
      - name: visitors
        data_type: bigint
        description: '{{ doc("visitors") }}'
      - name: revenue
        data_type: decimal(28,4)
        description: '{{ doc("revenue") }}'
      - name: converted_visits
        data_type: bigint
        description: Visits that reached this goal. Choose one goal before adding it up, since a visit may reach several.
      - name: orders
        data_type: bigint
        description: Conversions that have a value.
      - name: conversion_rate
        data_type: double
        description: Visits that reached this goal, divided by all of the day's.
      - name: avg_order_value
        data_type: double
        description: '{{ doc("avg_order_value") }}'
