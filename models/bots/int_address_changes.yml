models:
  - name: int_address_changes
    description: One row per visitor that carries on another's visit from a new address.
    config:
      meta: {part_days: 1}
    data_tests:
      - unique_key:
          name: int_address_changes_unique_key
          arguments:
            columns: [dt, visitor_id]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: visitor_id
        data_type: string
        description: The visitor at the new address.
      - name: earlier_id
        data_type: string
        description: The visitor whose visit it carries on, and whose id its views get.
