models:
  - name: pageviews
    description: One row per page view.
    config:
      meta: {part_days: 10}
    data_tests:
      - unique_key:
          name: pageviews_unique_key
          arguments:
            columns: [visit_id, step]
      - refers_to:
          name: pageviews_refers_to
          arguments:
            to: ref('visits')
            key: visit_id
      - holds:
          name: pageviews_holds
          arguments:
            expression: is_entry = (step = 1) and (is_exit or time_on_page is not null) and stay_seconds >= 0
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: visit_id
        data_type: string
        description: '{{ doc("visit_id") }}'
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: ip
        data_type: string
        description: '{{ doc("ip") }}'
      - name: viewed_at
        data_type: timestamp
        description: Time of the view on the site's clock.
      - name: host
        data_type: string
        description: '{{ doc("host") }}'
      - name: page
        data_type: string
        description: '{{ doc("page") }}'
      - name: step
        data_type: int
        description: Place in the visit, from 1.
      - name: stay_seconds
        data_type: int
        description: time_on_page, or last_page_seconds where that is NULL.
      - name: time_on_page
        data_type: int
        description: Seconds to the visit's next view. On the last, those that the snippet reported, or NULL.
      - name: referrer
        data_type: string
        description: '{{ doc("referrer") }}'
      - name: is_entry
        data_type: boolean
        description: First view of its visit.
      - name: is_exit
        data_type: boolean
        description: Last view of its visit.
      - name: next_page
        data_type: string
        description: The visit's next page. NULL on the last.
      - name: next_host
        data_type: string
        description: The host of the next page.
      - name: search_term
        data_type: string
        description: '{{ doc("search_term") }}'
      - name: is_new_search
        data_type: boolean
        description: It has a search term, and the visit's view before it had another or none.
      - name: is_tagged
        data_type: boolean
        description: Its URL has campaign tags or a click id.
      - name: page_group
        data_type: string
        description: '{{ doc("page_group") }}'
      - name: page_type
        data_type: string
        description: '{{ doc("page_type") }}'
      - name: outside_referrer_host
        data_type: string
        description: Host of the referrer, unless it is the site's own.
      - name: response_ms
        data_type: bigint
        description: '{{ doc("response_ms") }}'
      - name: visit_dt
        data_type: string
        description: Day on which the visit began.
      - name: epoch_second
        data_type: bigint
        description: '{{ doc("epoch_second") }}'
      - name: order_in_second
        data_type: int
        description: '{{ doc("order_in_second") }}'
      - name: new_address_id
        data_type: string
        description: If the visitor's address changed during the visit, the id that the new one has in the ODS.
