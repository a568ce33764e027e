models:
  - name: int_beacon_views
    description: One row per view beacon that counts as a view, and per request whose role a beacon settles.
    config:
      meta: {needs_beacons: true}
    data_tests:
      - unique_key:
          name: int_beacon_views_unique_key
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
      - name: kind
        data_type: string
        description: '{{ doc("kind") }}'
      - name: role
        data_type: string
        description: view; or reported, for a request in whose place its beacon counts.
