models:
  - name: mart_funnels_daily
    description: One row per step of a funnel, on each day that the funnel was entered.
    config:
      meta: {is_small: true, is_light: true, needs: [funnels]}
    data_tests:
      - unique_key:
          name: mart_funnels_daily_unique_key
          arguments:
            columns: [dt, funnel, step]
      - holds:
          name: mart_funnels_daily_holds
          arguments:
            expression: dropped <= visits and went_back <= visits and rate_from_first <= 1
    columns:
      - name: dt
        data_type: string
        description: Day on which the visit began, as YYYY-MM-DD.
      - name: funnel
        data_type: string
        description: '{{ doc("funnel") }}'
      - name: step
        data_type: int
        description: Number of the step, from 1.
      - name: step_name
        data_type: string
        description: The step's pattern.
      - name: visits
        data_type: bigint
        description: Visits that got at least this far. Choose one funnel and step before adding it up.
      - name: visitors
        data_type: bigint
        description: '{{ doc("visitors") }}'
      - name: dropped
        data_type: bigint
        description: Visits that reached this step and not the next. 0 on the last step.
      - name: went_back
        data_type: bigint
        description: Visits that matched an earlier step again after this one and before any next.
      - name: rate_from_first
        data_type: double
        description: Visits divided by the first step's.
      - name: rate_from_previous
        data_type: double
        description: Visits divided by the previous step's. NULL on the first step.
