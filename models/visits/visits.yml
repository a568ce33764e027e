models:
  - name: visits
    description: One row per visit. It also has a column for each of the site's own dimensions.
    config:
      meta: {finds_newcomers: true, with_dimensions: true}
    data_tests:
      - unique_key:
          name: visits_unique_key
          arguments:
            columns: [visit_id]
      - refers_to:
          name: visits_refers_to
          arguments:
            to: ref('visitors')
            key: visitor_id
      - adds_up:
          name: visits_adds_up
          arguments:
            total: sum(pageviews)
            to: ref('pageviews')
            to_day: visit_dt
            expected: count(*)
      - adds_up:
          name: visits_adds_up_2
          arguments:
            total: sum(duration_seconds)
            to: ref('pageviews')
            to_day: visit_dt
            expected: coalesce(sum(time_on_page), 0)
      - holds:
          name: visits_holds
          arguments:
            expression: is_bounce = (pageviews = 1) and channel is not null and source is not null
    columns:
      - name: dt
        data_type: string
        description: Day on which the visit began, as YYYY-MM-DD.
      - name: visit_id
        data_type: string
        description: '{{ doc("visit_id") }}'
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: ip
        data_type: string
        description: '{{ doc("ip") }}'
      - name: started_at
        data_type: timestamp
        description: Time of the first view.
      - name: ended_at
        data_type: timestamp
        description: Time of the last view.
      - name: host
        data_type: string
        description: '{{ doc("host") }}'
      - name: entry_page
        data_type: string
        description: First page.
      - name: exit_page
        data_type: string
        description: Last page.
      - name: exit_host
        data_type: string
        description: The host of the last page.
      - name: pageviews
        data_type: int
        description: Page views in the visit.
      - name: duration_seconds
        data_type: int
        description: Last view minus first, in real time, and the time on the last page if the snippet reported it.
      - name: is_bounce
        data_type: boolean
        description: The visit has one view.
      - name: is_new
        data_type: boolean
        description: The visitor's first visit in all loaded history.
      - name: first_visit_dt
        data_type: string
        description: The day of that first visit.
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
      - name: medium
        data_type: string
        description: '{{ doc("medium") }}'
      - name: campaign
        data_type: string
        description: '{{ doc("campaign") }}'
      - name: keyword
        data_type: string
        description: '{{ doc("keyword") }}'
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
      - name: conversions
        data_type: bigint
        description: '{{ doc("conversions") }}'
      - name: revenue
        data_type: decimal(18,4)
        description: '{{ doc("revenue") }}'
      - name: is_proven
        data_type: boolean
        description: Its visitor loaded a page whole, as a browser does. Otherwise it is only presumed to be a person.
      - name: orders
        data_type: bigint
        description: Its conversions that have a value.
