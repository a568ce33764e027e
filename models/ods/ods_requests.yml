models:
  - name: ods_requests
    description: One row per readable line.
    config:
      meta: {adopts: load_batch, spread: 'source_file, line_number div 1000000'}
    data_tests:
      - unique_key:
          name: ods_requests_unique_key
          arguments:
            columns: [source_file, line_number]
      - holds:
          name: ods_requests_holds
          arguments:
            expression: kind in ('no_request', 'excluded', 'beacon', 'error', 'asset', 'download', 'page', 'redirect', 'other')
      - adds_up:
          name: ods_requests_adds_up
          arguments:
            total: count(*)
            to: ref('load_files')
            expected: sum(case when outcome = 'request' then line_count else 0 end)
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: requested_at
        data_type: timestamp
        description: '{{ doc("requested_at") }}'
      - name: ip
        data_type: string
        description: '{{ doc("ip") }}'
      - name: remote_user
        data_type: string
        description: '{{ doc("remote_user") }}'
      - name: host
        data_type: string
        description: '{{ doc("host") }}'
      - name: method
        data_type: string
        description: '{{ doc("method") }}'
      - name: path
        data_type: string
        description: '{{ doc("path") }}'
      - name: query
        data_type: string
        description: '{{ doc("query") }}'
      - name: protocol
        data_type: string
        description: '{{ doc("protocol") }}'
      - name: status
        data_type: int
        description: '{{ doc("status") }}'
      - name: bytes
        data_type: bigint
        description: '{{ doc("bytes") }}'
      - name: referrer
        data_type: string
        description: '{{ doc("referrer") }}'
      - name: user_agent
        data_type: string
        description: '{{ doc("user_agent") }}'
      - name: browser
        data_type: string
        description: '{{ doc("browser") }}'
      - name: os
        data_type: string
        description: '{{ doc("os") }}'
      - name: device
        data_type: string
        description: '{{ doc("device") }}'
      - name: country
        data_type: string
        description: '{{ doc("country") }}'
      - name: region
        data_type: string
        description: '{{ doc("region") }}'
      - name: city
        data_type: string
        description: '{{ doc("city") }}'
      - name: kind
        data_type: string
        description: '{{ doc("kind") }}'
      - name: page
        data_type: string
        description: '{{ doc("page") }}'
      - name: epoch_ms
        data_type: bigint
        description: '{{ doc("epoch_ms") }}'
      - name: has_time
        data_type: boolean
        description: '{{ doc("has_time") }}'
      - name: response_ms
        data_type: bigint
        description: '{{ doc("response_ms") }}'
      - name: request_id
        data_type: string
        description: '{{ doc("request_id") }}'
      - name: crawler
        data_type: string
        description: '{{ doc("crawler") }}'
      - name: crawler_category
        data_type: string
        description: '{{ doc("crawler_category") }}'
      - name: client_id
        data_type: string
        description: '{{ doc("client_id") }}'
      - name: account_id
        data_type: string
        description: '{{ doc("account_id") }}'
      - name: utm_source
        data_type: string
        description: '{{ doc("utm_source") }}'
      - name: utm_medium
        data_type: string
        description: '{{ doc("utm_medium") }}'
      - name: utm_campaign
        data_type: string
        description: '{{ doc("utm_campaign") }}'
      - name: utm_term
        data_type: string
        description: '{{ doc("utm_term") }}'
      - name: click_id
        data_type: string
        description: '{{ doc("click_id") }}'
      - name: referrer_host
        data_type: string
        description: '{{ doc("referrer_host") }}'
      - name: referrer_source
        data_type: string
        description: '{{ doc("referrer_source") }}'
      - name: referrer_channel
        data_type: string
        description: '{{ doc("referrer_channel") }}'
      - name: referrer_keyword
        data_type: string
        description: '{{ doc("referrer_keyword") }}'
      - name: is_self_referred
        data_type: boolean
        description: '{{ doc("is_self_referred") }}'
      - name: referrer_url
        data_type: string
        description: '{{ doc("referrer_url") }}'
      - name: hint
        data_type: string
        description: '{{ doc("hint") }}'
      - name: browser_year
        data_type: int
        description: '{{ doc("browser_year") }}'
      - name: scrubbed_path
        data_type: string
        description: The path without addresses and secrets, or NULL if it has none.
      - name: scrubbed_referrer
        data_type: string
        description: The referrer without those and its query, or NULL if that changes nothing.
      - name: renamed_path
        data_type: string
        description: The scrubbed name that page_rewrites gives the path, or NULL if no rule fits it.
      - name: renamed_referrer
        data_type: string
        description: The same for a referrer that is one of the site's own pages.
      - name: search_term
        data_type: string
        description: '{{ doc("search_term") }}'
      - name: agent_key
        data_type: int
        description: A 16-bit hash of the agent, which stays when that expires.
      - name: shape
        data_type: int
        description: A hash of a page's path without its numbers, and of the names of its parameters.
      - name: implied_source
        data_type: string
        description: The source that ref= or fbclid in a page's URL suggests.
      - name: implied_channel
        data_type: string
        description: That source's channel.
      - name: event
        data_type: string
        description: '{{ doc("event") }}'
      - name: properties
        data_type: string
        description: '{{ doc("properties") }}'
      - name: dimensions
        data_type: string
        description: '{{ doc("dimensions") }}'
      - name: is_expired
        data_type: boolean
        description: True once keep_personal_days has passed, and NULL until then.
      - name: source_file
        data_type: string
        description: '{{ doc("source_file") }}'
      - name: line_number
        data_type: bigint
        description: '{{ doc("line_number") }}'
