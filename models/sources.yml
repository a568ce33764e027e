sources:
  - name: hivetrail
    description: Web-server access logs, one row per line.
    schema: >-
      {{ var('raw_table').rpartition('.')[0] or target.schema if var('raw_table', none)
         else target.schema ~ ('_internal' if var('internal_schema', true) and target.type == 'hive' else '') }}
    tables:
      - name: raw_logs
        identifier: "{{ (var('raw_table', none) or 'load_input').rpartition('.')[2] }}"
        description: >-
          The table that the raw_table var names. Without that var it is load_input, an external
          table that each load points at the folders of its files.
        config:
          loaded_at_query: "{{ hivetrail.newest_request() }}"
          freshness:
            warn_after: {count: 26, period: hour}
            error_after: {count: 50, period: hour}
        columns:
          - name: line
            description: The line as the server wrote it.
