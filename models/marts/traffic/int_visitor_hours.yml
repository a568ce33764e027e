models:
  - name: int_visitor_hours
    description: One row per hour, visitor and address with a page view.
    data_tests:
      - unique_key:
          name: int_visitor_hours_unique_key
          arguments:
            columns: [dt, hour_of_day, visitor_id, ip]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: hour_of_day
        data_type: int
        description: '{{ doc("hour_of_day") }}'
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: ip
        data_type: string
        description: '{{ doc("ip") }}'
      - name: pv
        data_type: bigint
        description: '{{ doc("pv") }}'
      - name: visits
        data_type: bigint
        description: '{{ doc("visits") }}'
      - name: bounces
        data_type: bigint
        description: '{{ doc("bounces") }}'
      - name: new_visitors
        data_type: bigint
        description: '{{ doc("new_visitors") }}'
      - name: visit_pages
        data_type: bigint
        description: Page views in the visits that began.
      - name: visit_seconds
        data_type: bigint
        description: Duration of the visits that began.
