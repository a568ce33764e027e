models:
  - name: mart_audience_daily
    description: One row per day, dimension and value. Each dimension has all of the visits, so choose one before adding up.
    config:
      meta: {is_small: true, part_days: 1}
    data_tests:
      - unique_key:
          name: mart_audience_daily_unique_key
          arguments:
            columns: [dt, dimension, dimension_value]
      - adds_up:
          name: mart_audience_daily_adds_up
          arguments:
            total: sum(case when dimension = 'device' then visits else 0 end)
            to: ref('visits')
            expected: count(*)
    columns:
      - name: dt
        data_type: string
        description: Day on which the visit began, as YYYY-MM-DD.
      - name: dimension
        data_type: string
        description: visitor_type, frequency (visits that day), depth, duration, browser, os, device, country, region, city, segment, or one of the site's own.
      - name: dimension_value
        data_type: string
        description: Its value, or (unknown).
      - name: visits
        data_type: bigint
        description: '{{ doc("visits") }} {{ doc("for_each_dimension") }}'
      - name: uv
        data_type: bigint
        description: '{{ doc("uv") }}'
      - name: pv
        data_type: bigint
        description: 'Page views in those visits. {{ doc("for_each_dimension") }}'
      - name: bounces
        data_type: bigint
        description: '{{ doc("bounces") }} {{ doc("for_each_dimension") }}'
      - name: conversions
        data_type: bigint
        description: '{{ doc("conversions") }} {{ doc("for_each_dimension") }}'
      - name: revenue
        data_type: decimal(28,4)
        description: '{{ doc("revenue") }} {{ doc("for_each_dimension") }}'
      - name: converted_visits
        data_type: bigint
        description: 'Visits that reached any goal. {{ doc("for_each_dimension") }}'
      - name: orders
        data_type: bigint
        description: 'Conversions that have a value. {{ doc("for_each_dimension") }}'
      - name: conversion_rate
        data_type: double
        description: '{{ doc("conversion_rate") }}'
      - name: avg_order_value
        data_type: double
        description: '{{ doc("avg_order_value") }}'
