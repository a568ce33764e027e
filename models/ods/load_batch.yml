models:
  - name: load_batch
    description: 'Bookkeeping: one row per line being loaded. Empty between runs.'
    config:
      materialized: parse
    columns:
      - name: raw_file
        data_type: string
        description: '{{ doc("raw_file") }}'
      - name: source_file
        data_type: string
        description: '{{ doc("source_file") }}'
      - name: line_number
        data_type: bigint
        description: '{{ doc("line_number") }}'
      - name: outcome
        data_type: string
        description: request, rejected or skipped.
      - name: reason
        data_type: string
        description: '{{ doc("reason") }}'
      - name: raw_line
        data_type: string
        description: '{{ doc("raw_line") }}'
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: requested_at
        data_type: timestamp
        description: '{{ doc("requested_at") }}'
      - name: epoch_ms
        data_type: bigint
        description: '{{ doc("epoch_ms") }}'
      - name: has_time
        data_type: boolean
        description: '{{ doc("has_time") }}'
      - name: bytes
        data_type: bigint
        description: '{{ doc("bytes") }}'
      - name: request_id
        data_type: string
        description: '{{ doc("request_id") }}'
      - name: response_ms
        data_type: bigint
        description: '{{ doc("response_ms") }}'
      - name: ip
        data_type: string
        description: '{{ doc("ip") }}'
      - name: country
        data_type: string
        description: '{{ doc("country") }}'
      - name: region
        data_type: string
        description: '{{ doc("region") }}'
      - name: city
        data_type: string
        description: '{{ doc("city") }}'
      - name: remote_user
        data_type: string
        description: '{{ doc("remote_user") }}'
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
      - name: page
        data_type: string
        description: '{{ doc("page") }}'
      - name: protocol
        data_type: string
        description: '{{ doc("protocol") }}'
      - name: status
        data_type: int
        description: '{{ doc("status") }}'
      - name: kind
        data_type: string
        description: '{{ doc("kind") }}'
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
      - name: referrer
        data_type: string
        description: '{{ doc("referrer") }}'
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
