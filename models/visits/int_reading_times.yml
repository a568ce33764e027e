models:
  - name: int_reading_times
    description: One row per page view whose reader told how long the page was in sight.
    config:
      meta: {needs_beacons: true}
    data_tests:
      - unique_key:
          name: int_reading_times_unique_key
          arguments:
            columns: [dt, visitor_id, order_in_second]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: epoch_second
        data_type: bigint
        description: '{{ doc("epoch_second") }}'
      - name: order_in_second
        data_type: int
        description: '{{ doc("order_in_second") }}'
      - name: seconds_read
        data_type: int
        description: Seconds for which the page was in sight, up to the visit gap.
