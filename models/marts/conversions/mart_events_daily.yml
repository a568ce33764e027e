models:
  - name: mart_events_daily
    description: One row per day and event.
    config:
      meta: {is_small: true, is_light: true, needs_beacons: true, reach: [2, 4]}
    data_tests:
      - unique_key:
          name: mart_events_daily_unique_key
          arguments:
            columns: [dt, event]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: event
        data_type: string
        description: The event's name.
      - name: events
        data_type: bigint
        description: Times that it happened.
      - name: visitors
        data_type: bigint
        description: '{{ doc("visitors") }}'
      - name: value
        data_type: decimal(28,4)
        description: Sum of its values.
