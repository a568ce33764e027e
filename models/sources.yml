sources:
  - name: hivetrail
    description: Web-server access logs, one row per line.
    schema: "{{ (var('raw_table', none) or '').rpartition('.')[0] or target.schema }}"
    tables:
      - name: raw_logs
        identifier: "{{ (var('raw_table', none) or 'load_input').rpartition('.')[2] }}"
        description: >-
          The table that the raw_table var names. Without that var it is load_input, an external
          table that each load points at the folders of its files.
        config:
          # Only the parser can read a line's time, so this is the newest request that is loaded.
          loaded_at_query: >-
            select from_utc_timestamp(max(epoch_ms), 'UTC')
            from {{ var('ods_schema', none) or target.schema }}.ods_requests
            where dt >= cast(date_sub(current_date, 40) as string)
            and epoch_ms <= (unix_timestamp(current_timestamp) + 3600) * 1000
          freshness:
            warn_after: {count: 26, period: hour}
            error_after: {count: 50, period: hour}
        columns:
          - name: line
            description: The line as the server wrote it.
