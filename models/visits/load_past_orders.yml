models:
  - name: load_past_orders
    description: 'Bookkeeping, on Hive: one row per named order of all but the latest days.'
    config:
      enabled: "{{ (target.type == 'hive') | as_bool }}"
      meta: {partition: false, sums_up: int_visit_matches, needs_orders: true}
    columns:
      - name: goal
        data_type: string
        description: '{{ doc("goal") }}'
      - name: order_key
        data_type: string
        description: What names the order.
      - name: first_position
        data_type: string
        description: The second and the visit in which it was first seen.
