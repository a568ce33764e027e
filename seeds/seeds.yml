seeds:
  - name: referrer_sources
    description: One row per known referring host. The most specific host wins.
    config:
      column_types: {host: string, source: string, channel: string, keyword_parameters: string, legacy_charset: string}
    data_tests:
      - unique_key:
          name: referrer_sources_unique_key
          arguments:
            columns: [host]
      - holds:
          name: referrer_sources_holds
          arguments:
            expression: channel in ('ai', 'email', 'search', 'social', 'referral', 'paid_search', 'display', 'internal')
    columns:
      - name: host
        data_type: string
        description: A host with its subdomains, or an Android app. A final .* is .com or any country's suffix.
      - name: source
        data_type: string
        description: The name that reports use, in lower case.
      - name: channel
        data_type: string
        description: ai, email, search, social, referral, paid_search or display; or internal, for a payment or sign-in provider.
      - name: keyword_parameters
        data_type: string
        description: Query parameters that hold the search terms, separated by spaces.
      - name: legacy_charset
        data_type: string
        description: Character set of search terms that are not UTF-8.

  - name: costs
    description: One row per sum spent on a source and campaign.
    config:
      column_types: {day: string, source: string, campaign: string, cost: string}
    columns:
      - name: day
        data_type: string
        description: '{{ doc("dt") }}'
      - name: source
        data_type: string
        description: The source as visits or utm_source name it.
      - name: campaign
        data_type: string
        description: utm_campaign, or empty for visits without one.
      - name: cost
        data_type: decimal(18,4)
        description: The sum, in the currency of the goals' values.

  - name: bot_signs
    description: One row per sign for or against a person. macros/definitions/signs.sql has each one's condition.
    config:
      column_types: {sign: string, weight: int, bot_rule: string, sentence: string}
    columns:
      - name: sign
        data_type: string
        description: Its name, as in bot_days.signs.
      - name: weight
        data_type: int
        description: What it adds. A visitor whose signs add up to 4 or more is a bot.
      - name: bot_rule
        data_type: string
        description: What bot_days calls a bot for which this is the weightiest sign.
      - name: sentence
        data_type: string
        description: What it means, for a site's owner.
