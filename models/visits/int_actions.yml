models:
  - name: int_actions
    description: One row per action of a person and goal or funnel step that it matches.
    config:
      meta: {needs: [goals, funnels], reach: [0, 1], part_days: 1}
    data_tests:
      - unique_key:
          name: int_actions_unique_key
          arguments:
            columns: [sender_id, epoch_second, order_in_second, target_number]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: sender_id
        data_type: string
        description: The request's own visitor id, which differs after a change of address.
      - name: epoch_second
        data_type: bigint
        description: '{{ doc("epoch_second") }}'
      - name: order_in_second
        data_type: int
        description: '{{ doc("order_in_second") }}'
      - name: role
        data_type: string
        description: view, action, event or call.
      - name: target_number
        data_type: int
        description: Number of the goal or step, counting the goals first.
      - name: order_value
        data_type: decimal(18,4)
        description: The value that the request gives its order.
      - name: order_key
        data_type: string
        description: The name that the request gives its order, or under keep_personal_days a salted hash of it.
      - name: url
        data_type: string
        description: Path and query, for a view.
      - name: is_result
        data_type: boolean
        description: The view came right after a POST, or from a payment provider.
      - name: may_be_reload
        data_type: boolean
        description: No other site or campaign led to it.
