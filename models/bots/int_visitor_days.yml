models:
  - name: int_visitor_days
    description: One row per day and visitor, with the facts that its signs are made from.
    config:
      meta: {part_days: 1}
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
      - name: agent_key
        data_type: int
        description: A hash of the agent.
      - name: declared_crawler
        data_type: string
        description: The program that its agent or address names.
      - name: requests
        data_type: bigint
        description: Requests.
      - name: first_ms
        data_type: bigint
        description: Instant of the first request, in milliseconds since 1970.
      - name: first_robots_ms
        data_type: bigint
        description: Likewise of the first for robots.txt.
      - name: last_script_ms
        data_type: bigint
        description: Likewise of the last script or style.
      - name: client_errors
        data_type: bigint
        description: Answered 4xx, missing icons and embedded files aside.
      - name: scripts
        data_type: bigint
        description: Scripts and styles that it fetched.
      - name: images
        data_type: bigint
        description: Images and fonts that it fetched.
      - name: icons
        data_type: bigint
        description: Icons that it asked for, and answers of 304.
      - name: calls
        data_type: bigint
        description: Requests that only a page's script makes.
      - name: probes
        data_type: bigint
        description: Requests for secrets and back doors.
      - name: challenges
        data_type: bigint
        description: Requests for the files of a challenge to browsers.
      - name: passes
        data_type: bigint
        description: Challenges that it passed.
      - name: own_calls
        data_type: bigint
        description: Requests that the site's server sends to itself.
      - name: beacons
        data_type: bigint
        description: Requests for beacon_path.
      - name: spam_requests
        data_type: bigint
        description: Requests that one of exclude_referrers referred.
      - name: protocol
        data_type: string
        description: The latest version of HTTP that it spoke.
      - name: browser
        data_type: string
        description: '{{ doc("browser") }}'
      - name: os
        data_type: string
        description: '{{ doc("os") }}'
      - name: device
        data_type: string
        description: '{{ doc("device") }}'
      - name: browser_year
        data_type: int
        description: '{{ doc("browser_year") }}'
      - name: pages
        data_type: bigint
        description: Pages that it asked for, calls and polls aside.
      - name: polls
        data_type: bigint
        description: Polls.
      - name: clicks
        data_type: bigint
        description: Pages that another page of the site referred.
      - name: steady_pages
        data_type: bigint
        description: Pages that came as long after the last as that did after the one before.
      - name: arrivals
        data_type: bigint
        description: Pages that another site referred, if it took many pages.
      - name: is_sent
        data_type: boolean
        description: A known source or an advertisement sent it.
      - name: refers_to_itself
        data_type: boolean
        description: Its first request named its own page as the referrer.
      - name: has_bare_referrer
        data_type: boolean
        description: It named the site as a referrer with no path.
      - name: has_burst
        data_type: boolean
        description: It took fast_pages at pages_per_minute.
      - name: has_long_burst
        data_type: boolean
        description: It took three times as many at that rate.
      - name: came_at_midnight
        data_type: boolean
        description: Its first page was in the day's last minute.
