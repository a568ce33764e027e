models:
  - name: int_visitor_groups
    description: One row per day, host and group of visitors, with how often it proves itself.
    config:
      meta: {looks_back: memory_days}
    data_tests:
      - unique_key:
          name: int_visitor_groups_unique_key
          arguments:
            columns: [dt, host, visitor_group]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: host
        data_type: string
        description: The host, or empty text if none is logged.
      - name: visitor_group
        data_type: string
        description: Whether a known source sent them, their protocol, their browser's age and their system.
      - name: visitors
        data_type: bigint
        description: The group's visitors on this day and the 30 before, added up; for a small group, perhaps with those on other systems.
      - name: proven
        data_type: bigint
        description: Those of them that loaded a page whole.
      - name: human_share
        data_type: bigint
        description: The thousandths of the most human group that ran scripts.
      - name: needs_all
        data_type: boolean
        description: Newcomers here load scripts and pictures, so for this group one of those alone is no proof.
      - name: day_visitors
        data_type: bigint
        description: The day's visitors in all groups.
      - name: group_proves
        data_type: string
        description: never or seldom, if most of the group's unproven are programs.
      - name: usual_protocol
        data_type: string
        description: The version of HTTP that the site's browsers speak at least.
      - name: no_proof_after_ms
        data_type: bigint
        description: After this instant the day's log seems not to show scripts.
      - name: asset_logging
        data_type: string
        description: stopped or started, if the log has just done so with scripts and styles.
