models:
  - name: mart_attribution_daily
    description: One row per day of the converting visit, model, goal, channel, source and campaign. Each model has all of the revenue, so choose one before adding up.
    config:
      meta: {is_small: true, needs: [goals], looks_back: [attribution_days, 2], is_passed_on: true}
    data_tests:
      - unique_key:
          name: mart_attribution_daily_unique_key
          arguments:
            columns: [dt, model, goal, channel, source, campaign]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: model
        data_type: string
        description: first, last or linear.
      - name: channel
        data_type: string
        description: '{{ doc("channel") }}'
      - name: source
        data_type: string
        description: '{{ doc("source") }}'
      - name: campaign
        data_type: string
        description: '{{ doc("campaign") }}'
      - name: conversions
        data_type: decimal(28, 9)
        description: 'Conversions credited, in part under the linear model. {{ doc("for_each_model") }}'
      - name: revenue
        data_type: decimal(28, 8)
        description: 'Revenue credited. {{ doc("for_each_model") }}'
      - name: goal
        data_type: string
        description: '{{ doc("goal") }}'
      - name: orders
        data_type: decimal(28,9)
        description: 'Those of the conversions that have a value. {{ doc("for_each_model") }}'
