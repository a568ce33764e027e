models:
  - name: mart_traffic_weekly
    description: One row per week with page views.
    config:
      meta: {is_small: true, is_light: true, period: week, partition: week_start}
    data_tests:
      - unique_key:
          name: mart_traffic_weekly_unique_key
          arguments:
            columns: [week_start]
      - adds_up:
          name: mart_traffic_weekly_adds_up
          arguments:
            total: sum(pv)
            to: ref('pageviews')
            expected: count(*)
      - adds_up:
          name: mart_traffic_weekly_adds_up_2
          arguments:
            total: sum(visits)
            to: ref('visits')
            expected: count(*)
      - holds:
          name: mart_traffic_weekly_holds
          arguments:
            expression: uv <= pv and ips <= pv and bounces <= visits and new_visitors <= visits
    columns:
      - name: week_start
        data_type: string
        description: The Monday, as YYYY-MM-DD.
      - name: pv
        data_type: bigint
        description: '{{ doc("pv") }}'
      - name: uv
        data_type: bigint
        description: '{{ doc("uv") }}'
      - name: ips
        data_type: bigint
        description: '{{ doc("ips") }}'
      - name: visits
        data_type: bigint
        description: '{{ doc("visits") }}'
      - name: bounces
        data_type: bigint
        description: '{{ doc("bounces") }}'
      - name: new_visitors
        data_type: bigint
        description: '{{ doc("new_visitors") }}'
      - name: bounce_rate
        data_type: double
        description: '{{ doc("bounce_rate") }}'
      - name: pages_per_visitor
        data_type: double
        description: '{{ doc("pages_per_visitor") }}'
      - name: pages_per_visit
        data_type: double
        description: '{{ doc("pages_per_visit") }}'
      - name: avg_visit_seconds
        data_type: double
        description: '{{ doc("avg_visit_seconds") }}'
