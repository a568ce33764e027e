models:
  - name: mart_sources_daily
    description: One row per day, channel, source, medium and campaign.
    config:
      meta: {is_small: true}
    data_tests:
      - unique_key:
          name: mart_sources_daily_unique_key
          arguments:
            columns: [dt, channel, source, medium, campaign]
      - adds_up:
          name: mart_sources_daily_adds_up
          arguments:
            total: sum(visits)
            to: ref('visits')
            expected: count(*)
    columns:
      - name: dt
        data_type: string
        description: Day on which the visit began, as YYYY-MM-DD.
      - name: channel
        data_type: string
        description: '{{ doc("channel") }}'
      - name: source
        data_type: string
        description: '{{ doc("source") }}'
      - name: medium
        data_type: string
        description: '{{ doc("medium") }}'
      - name: campaign
        data_type: string
        description: '{{ doc("campaign") }}'
      - name: visits
        data_type: bigint
        description: '{{ doc("visits") }}'
      - name: uv
        data_type: bigint
        description: '{{ doc("uv") }}'
      - name: pv
        data_type: bigint
        description: Page views in those visits.
      - name: bounces
        data_type: bigint
        description: '{{ doc("bounces") }}'
      - name: conversions
        data_type: bigint
        description: '{{ doc("conversions") }}'
      - name: revenue
        data_type: decimal(28,4)
        description: '{{ doc("revenue") }}'
      - name: converted_visits
        data_type: bigint
        description: Visits that reached any goal.
      - name: orders
        data_type: bigint
        description: Conversions that have a value.
      - name: conversion_rate
        data_type: double
        description: '{{ doc("conversion_rate") }}'
      - name: avg_order_value
        data_type: double
        description: '{{ doc("avg_order_value") }}'
