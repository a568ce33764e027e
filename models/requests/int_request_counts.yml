models:
  - name: int_request_counts
    description: One row per day, visitor, address, crawler, kind of request, and referrer that was in doubt.
    config:
      meta: {part_days: 1}
    data_tests:
      - unique_key:
          name: int_request_counts_unique_key
          arguments:
            columns: [dt, visitor_id, ip, crawler, crawler_category, kind, is_counted, opened_url]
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
        description: The kind, or duplicate.
      - name: is_counted
        data_type: boolean
        description: As in int_requests.
      - name: opened_url
        data_type: string
        description: The referrer, if it is one of the visitor's URLs in int_doubts.
      - name: last_open_ms
        data_type: bigint
        description: Instant of the last request that it referred, in milliseconds since 1970.
      - name: last_surely_open_ms
        data_type: bigint
        description: Likewise, images and icons aside.
      - name: requests
        data_type: bigint
        description: Requests.
      - name: bytes
        data_type: bigint
        description: Bytes sent.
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
      - name: agent_key
        data_type: int
        description: A hash of the agent.
