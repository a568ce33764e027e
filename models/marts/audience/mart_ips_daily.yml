models:
  - name: mart_ips_daily
    description: One row per day and client address, bots included.
    config:
      meta: {is_light: true}
    data_tests:
      - unique_key:
          name: mart_ips_daily_unique_key
          arguments:
            columns: [dt, ip]
      - adds_up:
          name: mart_ips_daily_adds_up
          arguments:
            total: sum(pv)
            to: ref('pageviews')
            expected: count(*)
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: ip
        data_type: string
        description: '{{ doc("ip") }}'
      - name: requests
        data_type: bigint
        description: '{{ doc("requests") }}'
      - name: pv
        data_type: bigint
        description: '{{ doc("pv") }}'
      - name: bytes
        data_type: bigint
        description: '{{ doc("bytes") }}'
