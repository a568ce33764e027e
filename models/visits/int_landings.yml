models:
  - name: int_landings
    description: One row per visit's first page view, and per later one with tags, with its source.
    config:
      meta: {part_days: 1}
    data_tests:
      - unique_key:
          name: int_landings_unique_key
          arguments:
            columns: [visit_id, step]
    columns:
      - name: dt
        data_type: string
        description: Day on which the visit began, as YYYY-MM-DD.
      - name: visit_id
        data_type: string
        description: '{{ doc("visit_id") }}'
      - name: step
        data_type: int
        description: Its place in the visit, from 1.
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: ip
        data_type: string
        description: '{{ doc("ip") }}'
      - name: host
        data_type: string
        description: '{{ doc("host") }}'
      - name: referrer
        data_type: string
        description: '{{ doc("referrer") }}'
      - name: referrer_host
        data_type: string
        description: '{{ doc("referrer_host") }}'
      - name: channel
        data_type: string
        description: '{{ doc("channel") }}'
      - name: source
        data_type: string
        description: '{{ doc("source") }}'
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
      - name: viewed_at
        data_type: timestamp
        description: When the visit began.
      - name: epoch_second
        data_type: bigint
        description: '{{ doc("epoch_second") }}'
      - name: page
        data_type: string
        description: '{{ doc("page") }}'
      - name: utm_medium
        data_type: string
        description: '{{ doc("utm_medium") }}'
      - name: utm_campaign
        data_type: string
        description: '{{ doc("utm_campaign") }}'
      - name: utm_term
        data_type: string
        description: '{{ doc("utm_term") }}'
      - name: referrer_keyword
        data_type: string
        description: '{{ doc("referrer_keyword") }}'
