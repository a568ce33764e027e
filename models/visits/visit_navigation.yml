models:
  - name: visit_navigation
    description: One row per visit and navigation page that it viewed.
    data_tests:
      - unique_key:
          name: visit_navigation_unique_key
          arguments:
            columns: [visit_id, host, page]
    columns:
      - name: dt
        data_type: string
        description: Day on which the visit began, as YYYY-MM-DD.
      - name: visit_id
        data_type: string
        description: '{{ doc("visit_id") }}'
      - name: page
        data_type: string
        description: '{{ doc("page") }}'
      - name: pv
        data_type: bigint
        description: '{{ doc("pv") }}'
      - name: left_before_content
        data_type: bigint
        description: '{{ doc("left_before_content") }}'
      - name: returned_from_content
        data_type: bigint
        description: '{{ doc("returned_from_content") }}'
      - name: host
        data_type: string
        description: '{{ doc("host") }}'
