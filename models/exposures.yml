exposures:
  - name: report
    label: The report
    type: dashboard
    description: What `hivetrail report` writes.
    owner: {name: hivetrail}
    depends_on:
      - ref('pageviews')
      - ref('visits')
      - ref('visit_goals')
      - ref('visit_funnels')
      - ref('visit_navigation')
      - ref('mart_crawlers_daily')
      - ref('mart_downloads_daily')
      - ref('mart_errors_daily')
      - ref('mart_line_audit')
      - ref('mart_traffic_quality')
