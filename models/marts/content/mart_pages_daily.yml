models:
  - name: mart_pages_daily
    description: One row per day, host and page. Every count uses the view's own day.
    config:
      meta: {part_days: 1}
    data_tests:
      - unique_key:
          name: mart_pages_daily_unique_key
          arguments:
            columns: [dt, host, page]
      - adds_up:
          name: mart_pages_daily_adds_up
          arguments:
            total: sum(pv)
            to: ref('pageviews')
            expected: count(*)
      - adds_up:
          name: mart_pages_daily_adds_up_2
          arguments:
            total: sum(exits)
            to: ref('pageviews')
            expected: sum(case when is_exit then 1 else 0 end)
      - holds:
          name: mart_pages_daily_holds
          arguments:
            expression: bounces <= entries and timed_views between pv - exits and pv
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: host
        data_type: string
        description: '{{ doc("host") }}'
      - name: page
        data_type: string
        description: '{{ doc("page") }}'
      - name: pv
        data_type: bigint
        description: '{{ doc("pv") }}'
      - name: uv
        data_type: bigint
        description: '{{ doc("uv") }}'
      - name: entries
        data_type: bigint
        description: Visits that began on the page.
      - name: exits
        data_type: bigint
        description: Visits that ended on the page.
      - name: bounces
        data_type: bigint
        description: '{{ doc("bounces") }}'
      - name: bounce_rate
        data_type: double
        description: Bounces divided by entries.
      - name: exit_rate
        data_type: double
        description: Exits divided by pv.
      - name: timed_views
        data_type: bigint
        description: Views that have a time on page.
      - name: total_time_on_page
        data_type: bigint
        description: Their seconds, added up.
      - name: avg_time_on_page
        data_type: double
        description: total_time_on_page divided by timed_views.
      - name: median_response_ms
        data_type: double
        description: Median response time of the views, if logged.
      - name: p95_response_ms
        data_type: double
        description: 95th percentile of their response times, interpolated.
      - name: page_group
        data_type: string
        description: '{{ doc("page_group") }}'
      - name: page_type
        data_type: string
        description: '{{ doc("page_type") }}'
