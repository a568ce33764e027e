models:
  - name: int_requests
    description: 'One row per readable line: a view of ods_requests that adds who made the request.'
    config:
      meta: {is_view: true, with_columns_of: [ods_requests]}
    columns:
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: is_redelivered
        data_type: boolean
        description: An earlier line has the same request id, time, client, path and status.
      - name: is_counted
        data_type: boolean
        description: False for a second copy, and for a request that was not for this site. Those are only in the line audit.
