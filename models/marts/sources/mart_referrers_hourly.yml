models:
  - name: mart_referrers_hourly
    description: One row per hour and outside host that referred page views.
    config:
      meta: {is_light: true}
    data_tests:
      - unique_key:
          name: mart_referrers_hourly_unique_key
          arguments:
            columns: [dt, hour_of_day, rank_in_hour]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: hour_of_day
        data_type: int
        description: '{{ doc("hour_of_day") }}'
      - name: referrer_host
        data_type: string
        description: '{{ doc("referrer_host") }}'
      - name: pv
        data_type: bigint
        description: '{{ doc("pv") }}'
      - name: visits
        data_type: bigint
        description: '{{ doc("visits") }}'
      - name: rank_in_hour
        data_type: int
        description: 1 for the host with most page views in the hour. Ties break by name.
