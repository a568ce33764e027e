models:
  - name: int_visitor_days
    description: One row per day and visitor, with what the bot rules weigh.
    config:
      meta: {reach: requests, part_days: 1}
    data_tests:
      - unique_key:
          name: int_visitor_days_unique_key
          arguments:
            columns: [dt, visitor_id]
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
      - name: host
        data_type: string
        description: '{{ doc("host") }}'
      - name: declared_crawler
        data_type: string
        description: Its name, if it says that it is a bot.
      - name: browser
        data_type: string
        description: '{{ doc("browser") }}'
      - name: browser_year
        data_type: int
        description: '{{ doc("browser_year") }}'
      - name: requests
        data_type: bigint
        description: As in int_request_counts.
      - name: client_errors
        data_type: bigint
        description: As in int_request_counts.
      - name: robots_requests
        data_type: bigint
        description: As in int_request_counts.
      - name: probes
        data_type: bigint
        description: As in int_request_counts.
      - name: spam_requests
        data_type: bigint
        description: As in int_request_counts.
      - name: embedded_requests
        data_type: bigint
        description: As in int_request_counts.
      - name: browser_requests
        data_type: bigint
        description: As in int_request_counts.
      - name: image_requests
        data_type: bigint
        description: As in int_request_counts.
      - name: old_protocol_requests
        data_type: bigint
        description: As in int_request_counts.
      - name: pages
        data_type: bigint
        description: Requests of kind page, other than calls and polls.
      - name: polls
        data_type: bigint
        description: Requests for a page at a steady beat.
      - name: clicks
        data_type: bigint
        description: Requests for a page that another page of the site referred.
      - name: steady_pages
        data_type: bigint
        description: Pages that came as long after the last as that did after the one before.
      - name: has_burst
        data_type: boolean
        description: It asked for fast_pages at the rate of pages_per_minute.
      - name: has_long_burst
        data_type: boolean
        description: It asked for three times as many at that rate.
      - name: is_sent
        data_type: boolean
        description: A search engine, a social network or another known source sent it.
      - name: has_false_referrer
        data_type: boolean
        description: It gave a referrer that no browser would.
      - name: needed_assets
        data_type: boolean
        description: It opened a page for which a browser would have fetched assets that day.
