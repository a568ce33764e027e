models:
  - name: int_verdicts
    description: One row per day and visitor, with its signs and what they add up to.
    config:
      meta: {looks_back: memory_days, is_passed_on: true}
    data_tests:
      - unique_key:
          name: int_verdicts_unique_key
          arguments:
            columns: [dt, visitor_id]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: declared_crawler
        data_type: string
        description: As in int_visitor_days.
      - name: visitor_group
        data_type: string
        description: As in int_visitor_groups.
      - name: is_proven
        data_type: boolean
        description: It loaded a page whole, that day or in the 30 before.
      - name: signs
        data_type: string
        description: The names of its signs, the weightiest first, with commas between.
      - name: score
        data_type: int
        description: The sum of their weights.
