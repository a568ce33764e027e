models:
  - name: int_visit_matches
    description: One row per action and goal or funnel step that it matches.
    config:
      meta: {needs: [goals, funnels]}
    data_tests:
      - unique_key:
          name: int_visit_matches_unique_key
          arguments:
            columns: [visitor_id, epoch_second, order_in_second, goal, funnel, step]
      - refers_to:
          name: int_visit_matches_refers_to
          arguments:
            to: ref('visits')
            key: visit_id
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
      - name: epoch_second
        data_type: bigint
        description: '{{ doc("epoch_second") }}'
      - name: order_in_second
        data_type: int
        description: '{{ doc("order_in_second") }}'
      - name: goal
        data_type: string
        description: '{{ doc("goal") }}'
      - name: goal_value
        data_type: decimal(18,4)
        description: Value of the goal.
      - name: funnel
        data_type: string
        description: '{{ doc("funnel") }}'
      - name: step
        data_type: int
        description: Number of the funnel step, from 1.
