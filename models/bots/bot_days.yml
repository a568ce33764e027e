models:
  - name: bot_days
    description: One row per visitor and day on which it was a bot.
    data_tests:
      - unique_key:
          name: bot_days_unique_key
          arguments:
            columns: [dt, visitor_id]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: visitor_id
        data_type: string
        description: '{{ doc("visitor_id") }}'
      - name: crawler
        data_type: string
        description: '{{ doc("crawler") }}'
      - name: bot_rule
        data_type: string
        description: '{{ doc("bot_rule") }}'
      - name: signs
        data_type: string
        description: The signs that it showed, the weightiest first, with commas between. bot_signs says what each means.
