models:
  - name: events
    description: One row per event that a person's beacon reported.
    config:
      meta: {needs_beacons: true, reach: [2, 4]}
    data_tests:
      - unique_key:
          name: events_unique_key
          arguments:
            columns: [visitor_id, epoch_second, order_in_second]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: visit_id
        data_type: string
        description: '{{ doc("visit_id") }}'
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: occurred_at
        data_type: timestamp
        description: Time of the event on the site's clock.
      - name: event
        data_type: string
        description: Its name.
      - name: host
        data_type: string
        description: '{{ doc("host") }}'
      - name: page
        data_type: string
        description: The page on which it happened, if the beacon names one.
      - name: value
        data_type: decimal(18,4)
        description: The beacon's v, or NULL if that is no amount.
      - name: properties
        data_type: string
        description: '{{ doc("properties") }}'
      - name: visit_dt
        data_type: string
        description: Day on which the visit began.
      - name: epoch_second
        data_type: bigint
        description: '{{ doc("epoch_second") }}'
      - name: order_in_second
        data_type: int
        description: '{{ doc("order_in_second") }}'
