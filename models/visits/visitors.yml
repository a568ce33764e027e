models:
  - name: visitors
    description: One row per visitor, over all loaded history.
    config:
      meta: {is_light: true, partition: false}
    data_tests:
      - unique_key:
          name: visitors_unique_key
          arguments:
            columns: [visitor_id]
      - adds_up:
          name: visitors_adds_up
          arguments:
            total: sum(pageviews)
            to: ref('mart_traffic_daily')
            expected: sum(pv)
      - adds_up:
          name: visitors_adds_up_2
          arguments:
            total: count(*)
            day: cast(first_seen_at as string)
            to: ref('visits')
            expected: sum(case when is_new then 1 else 0 end)
    columns:
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: first_seen_at
        data_type: timestamp
        description: Time of the first page view.
      - name: last_seen_at
        data_type: timestamp
        description: Time of the latest page view.
      - name: visits
        data_type: bigint
        description: '{{ doc("visits") }}'
      - name: pageviews
        data_type: bigint
        description: Page views.
      - name: first_visit_id
        data_type: string
        description: The visit in which the visitor was new.
