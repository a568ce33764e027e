models:
  - name: int_request_counts
    description: One row per day, visitor, address, declared crawler and kind of request.
    config:
      meta: {reach: requests, part_days: 1}
    data_tests:
      - unique_key:
          name: int_request_counts_unique_key
          arguments:
            columns: [dt, visitor_id, ip, crawler, crawler_category, kind, is_counted]
      - adds_up:
          name: int_request_counts_adds_up
          arguments:
            total: sum(requests)
            to: ref('ods_requests')
            expected: count(*)
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: ip
        data_type: string
        description: '{{ doc("ip") }}'
      - name: crawler
        data_type: string
        description: '{{ doc("crawler") }}'
      - name: crawler_category
        data_type: string
        description: '{{ doc("crawler_category") }}'
      - name: kind
        data_type: string
        description: The kind in ods_requests, or duplicate for a redelivered line.
      - name: is_counted
        data_type: boolean
        description: As in int_requests.
      - name: requests
        data_type: bigint
        description: '{{ doc("requests") }}'
      - name: bytes
        data_type: bigint
        description: '{{ doc("bytes") }}'
      - name: client_errors
        data_type: bigint
        description: Requests answered 4xx, other than for icons and for what the site's pages embed.
      - name: robots_requests
        data_type: bigint
        description: Requests for /robots.txt.
      - name: probes
        data_type: bigint
        description: Requests for secrets such as /.env.
      - name: spam_requests
        data_type: bigint
        description: Requests referred by one of exclude_referrers.
      - name: embedded_requests
        data_type: bigint
        description: Requests for scripts, styles, images and fonts.
      - name: browser_requests
        data_type: bigint
        description: Those, requests for icons, and requests answered from the sender's cache.
      - name: image_requests
        data_type: bigint
        description: Requests for images, fonts and icons.
      - name: old_protocol_requests
        data_type: bigint
        description: Requests in HTTP/1.0.
      - name: browser
        data_type: string
        description: '{{ doc("browser") }}'
      - name: browser_year
        data_type: int
        description: '{{ doc("browser_year") }}'
