models:
  - name: mart_traffic_quality
    description: One row per day, channel, source and campaign, with its cost.
    config:
      meta: {is_small: true, days_from: costs}
    data_tests:
      - unique_key:
          name: mart_traffic_quality_unique_key
          arguments:
            columns: [dt, channel, source, campaign]
      - adds_up:
          name: mart_traffic_quality_adds_up
          arguments:
            total: sum(visits)
            to: ref('visits')
            expected: count(*)
      - adds_up:
          name: mart_traffic_quality_adds_up_2
          arguments:
            total: coalesce(sum(cost), 0)
            to: ref('costs')
            to_day: costs.day
            expected: coalesce(sum(cost), 0)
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
      - name: campaign
        data_type: string
        description: '{{ doc("campaign") }}'
      - name: visits
        data_type: bigint
        description: '{{ doc("visits") }}'
      - name: conversions
        data_type: bigint
        description: Conversions in these very visits.
      - name: revenue
        data_type: decimal(28,4)
        description: Revenue in these very visits.
      - name: cost
        data_type: decimal(18,4)
        description: From the costs seed. NULL if none is given.
      - name: return_on_cost
        data_type: double
        description: attributed_revenue divided by cost.
      - name: attributed_conversions
        data_type: decimal(28,9)
        description: The day's conversions that attribution_model credits to this source and campaign.
      - name: attributed_revenue
        data_type: decimal(28,8)
        description: Their revenue.
      - name: cost_per_conversion
        data_type: double
        description: Cost divided by attributed_conversions.
