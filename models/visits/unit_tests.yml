# The visit rules, under the default settings. Seconds count from 2025-03-12 00:00:00.
unit_tests:
  - name: a_gap_ends_a_visit_and_every_last_view_has_the_fixed_stay
    model: pageviews
    overrides: &defaults
      vars: {visit_gap_seconds: 1800, last_page_seconds: 60, count_bots: false}
    given:
      - input: ref('int_activity')
        format: csv
        rows: |
          dt,visitor_id,requested_at,epoch_second,order_in_second,kind,page
          2025-03-12,v,2025-03-12 08:30:25,30625,1,page,/a
          2025-03-12,v,2025-03-12 08:30:35,30635,1,page,/b
          2025-03-12,v,2025-03-12 09:00:34,32434,1,page,/c
          2025-03-12,v,2025-03-12 09:30:34,34234,1,page,/d
          2025-03-12,v,2025-03-12 09:30:34,34234,2,page,/e
      - &one_bot
        input: ref('bot_days')
        rows:
          - {dt: "2025-03-12", visitor_id: bot}
      - &one_repeat
        input: ref('int_background')
        rows:
          - {dt: "2025-03-12", visitor_id: v, epoch_second: 61, order_in_second: 1, role: repeat}
      - &one_change
        input: ref('int_address_changes')
        rows:
          - {dt: "2025-03-12", visitor_id: roaming, earlier_id: v}
      - &one_reading
        input: ref('int_reading_times')
        rows:
          - {dt: "2025-03-12", visitor_id: reader, epoch_second: 61, order_in_second: 1, seconds_read: 5}
    expect:
      rows:
        - {page: /a, step: 1, stay_seconds: 10, time_on_page: 10}
        - {page: /b, step: 2, stay_seconds: 1799, time_on_page: 1799}
        - {page: /c, step: 3, stay_seconds: 60, time_on_page: null}
        - {page: /d, step: 1, stay_seconds: 0, time_on_page: 0}
        - {page: /e, step: 2, stay_seconds: 60, time_on_page: null}

  - name: midnight_does_not_end_a_visit
    model: pageviews
    overrides: *defaults
    given:
      - input: ref('int_activity')
        format: csv
        rows: |
          dt,visitor_id,requested_at,epoch_second,order_in_second,kind,page
          2025-03-12,v,2025-03-12 23:59:00,86340,1,page,/a
          2025-03-13,v,2025-03-13 00:01:00,86460,1,page,/b
      - *one_bot
      - *one_repeat
      - *one_change
      - *one_reading
    expect:
      rows:
        - {dt: "2025-03-12", visit_dt: "2025-03-12", step: 1}
        - {dt: "2025-03-13", visit_dt: "2025-03-12", step: 2}

  - name: bots_background_and_redirects_are_not_page_views
    model: pageviews
    overrides: *defaults
    given:
      - input: ref('int_activity')
        format: csv
        rows: |
          dt,visitor_id,requested_at,epoch_second,order_in_second,kind,page
          2025-03-12,v,2025-03-12 00:01:00,60,1,page,/a
          2025-03-12,v,2025-03-12 00:01:01,61,1,page,/a
          2025-03-12,v,2025-03-12 00:01:02,62,1,redirect,/old
          2025-03-12,bot,2025-03-12 00:01:00,60,1,page,/b
          2025-03-13,bot,2025-03-13 00:01:00,86460,1,page,/c
      - *one_bot
      - *one_repeat
      - *one_change
      - *one_reading
    expect:
      rows:
        - {visitor_id: v, page: /a, is_exit: true}
        - {visitor_id: bot, page: /c, is_exit: true}
