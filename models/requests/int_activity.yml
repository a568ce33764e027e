models:
  - name: int_activity
    description: One row per request that can be a page view, an action or an event. Declared bots are left out unless count_bots is set.
    config:
      meta: {part_days: 1}
    data_tests:
      - unique_key:
          name: int_activity_unique_key
          arguments:
            columns: [dt, visitor_id, order_in_second]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: epoch_second
        data_type: bigint
        description: '{{ doc("epoch_second") }}'
      - name: order_in_second
        data_type: int
        description: '{{ doc("order_in_second") }}'
      - name: epoch_ms
        data_type: bigint
        description: '{{ doc("epoch_ms") }}'
      - name: requested_at
        data_type: timestamp
        description: '{{ doc("requested_at") }}'
      - name: has_time
        data_type: boolean
        description: '{{ doc("has_time") }}'
      - name: ip
        data_type: string
        description: '{{ doc("ip") }}'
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
      - name: shape
        data_type: int
        description: As in ods_requests.
      - name: status
        data_type: int
        description: '{{ doc("status") }}'
      - name: bytes
        data_type: bigint
        description: '{{ doc("bytes") }}'
      - name: scrubbed_path
        data_type: string
        description: As in ods_requests, or for a download its renamed_path.
      - name: kind
        data_type: string
        description: '{{ doc("kind") }}'
      - name: hint
        data_type: string
        description: '{{ doc("hint") }}'
      - name: search_term
        data_type: string
        description: '{{ doc("search_term") }}'
      - name: referrer_url
        data_type: string
        description: '{{ doc("referrer_url") }}'
      - name: response_ms
        data_type: bigint
        description: '{{ doc("response_ms") }}'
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
      - name: implied_source
        data_type: string
        description: As in ods_requests.
      - name: implied_channel
        data_type: string
        description: As in ods_requests.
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
      - name: is_self_referred
        data_type: boolean
        description: '{{ doc("is_self_referred") }}'
      - name: event
        data_type: string
        description: '{{ doc("event") }}'
      - name: properties
        data_type: string
        description: '{{ doc("properties") }}'
      - name: dimensions
        data_type: string
        description: '{{ doc("dimensions") }}'
      - name: follows_post
        data_type: boolean
        description: The visitor's request before it was a POST, within a minute.
      - name: seconds_open
        data_type: bigint
        description: Seconds to the visitor's next request that day, a call aside. NULL if there is none.
      - name: doubt
        data_type: string
        description: Why its neighbours suggest that it is not what its kind says. int_background decides.
