models:
  - name: mart_line_audit
    description: One row per day and outcome. The counts add up to the lines loaded.
    config:
      meta: {is_small: true, has_undated: true}
    data_tests:
      - unique_key:
          name: mart_line_audit_unique_key
          arguments:
            columns: [dt, outcome]
      - adds_up:
          name: mart_line_audit_adds_up
          arguments:
            total: sum(line_count)
            to: ref('load_files')
            expected: sum(line_count)
    columns:
      - name: dt
        data_type: string
        description: Day of the lines, or 0000-00-00 if they have none.
      - name: outcome
        data_type: string
        description: pageview, bot, background, duplicate, rejected, skipped, or a kind of request other than page.
      - name: line_count
        data_type: bigint
        description: '{{ doc("line_count") }}'
