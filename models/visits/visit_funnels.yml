models:
  - name: visit_funnels
    description: One row per visit and funnel that it entered.
    config:
      meta: {needs: [funnels]}
    data_tests:
      - unique_key:
          name: visit_funnels_unique_key
          arguments:
            columns: [visit_id, funnel]
      - holds:
          name: visit_funnels_holds
          arguments:
            expression: steps_reached between 1 and steps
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
      - name: funnel
        data_type: string
        description: '{{ doc("funnel") }}'
      - name: steps
        data_type: int
        description: Number of steps in the funnel.
      - name: steps_reached
        data_type: int
        description: How far the visit got, from 1.
      - name: is_complete
        data_type: boolean
        description: It reached the last step.
      - name: went_back_from
        data_type: string
        description: The steps from which it went back, such as 2,3. NULL if none.
