models:
  - name: int_visit_matches
    description: Each row of int_actions in its visit.
    config:
      meta: {needs: [goals, funnels], spread: visitor_id}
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
      - name: order_value
        data_type: decimal(18,4)
        description: The value that the request gives its order.
      - name: order_key
        data_type: string
        description: The name that the request gives its order, or under keep_personal_days a salted hash of it.
      - name: funnel
        data_type: string
        description: '{{ doc("funnel") }}'
      - name: step
        data_type: int
        description: Number of the funnel step, from 1.
      - name: url
        data_type: string
        description: Path and query, for a view that matches a goal.
      - name: is_result
        data_type: boolean
        description: The view came right after a POST, or from a payment provider.
      - name: may_be_reload
        data_type: boolean
        description: The view began its visit, and no other site or campaign led to it.
