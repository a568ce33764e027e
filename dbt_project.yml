name: hivetrail
version: "0.3.0"
profile: hivetrail
require-dbt-version: [">=1.11.0", "<1.12.0"]

test-paths: []  # data tests are declared beside their models
clean-targets: [target]

query-comment: null

flags:
  send_anonymous_usage_stats: false

quoting:
  database: false
  schema: false
  identifier: false

on-run-end: "{{ hivetrail.after_run(results) }}"

# A folder is a stage, and reads only those above it. macros/build/by_day.sql explains `meta`.
models:
  hivetrail:
    +materialized: by_day
    # A visit may last into a second day and convert on a third, and whether it is cut at midnight
    # depends on the two days before.
    +meta: {reach: [2, 3]}
    ods:
      +tags: [ods]
      +meta: {reach: [0, 0], is_load: true}
    requests:
      +tags: [requests]
      +meta: {reach: [0, 1]}  # a day's first requests are judged by the last of the day before
    bots:
      +tags: [bots]
      +meta: {reach: [0, 1]}
    visits:
      +tags: [visits]
    marts:
      +tags: [marts]
    site:
      +materialized: table
      # One left by a failed run would block dbt-hive for ever.
      +pre-hook: "{{ 'drop table if exists %s__dbt_tmp' % this if target.type == 'hive' }}"

seeds:
  hivetrail:
    costs: &ours
      +meta: {is_hivetrails: true, partition: false}
    referrer_sources: *ours
    bot_signs: *ours

vars:
  # A setting is declared by its default here. docs/settings.md explains each.
  parser_defaults: &parser_defaults
    hosts: null  # plain dbt stops until it is given
    timezone: UTC
    log_format: [auto]
    json_fields: {}
    date_order: null
    builtin_rules: true  # udfs/hivetrail_parser/builtin.py has the lists that those below add to
    trusted_proxies: []
    visitor: ip_agent
    page_methods: [GET]
    page_statuses: [200, 304]
    asset_extensions: []
    download_extensions: []
    asset_paths: []
    include_pages: ["*"]
    exclude_pages: []
    exclude_agents: []
    exclude_referrers: []
    exclude_ips: []
    keep_query: false
    page_rewrites: {}
    search_parameters: [q, s, query, search, keyword, keywords, search_term, searchword]
    beacon_path: /_ht
    dimensions: {}
    geoip_database: null
  model_defaults: &model_defaults
    visit_gap_seconds: 1800
    last_page_seconds: 60
    background_seconds: 10
    count_bots: false
    keep_personal_days: null
    bot_rules:
      robots_txt: true
      no_assets: true
      pages_per_day: 800
      fast_pages: 10
      pages_per_minute: 30
      probe_requests: 10
      probe_error_share: 0.8
    page_groups: {}
    goals: {}
    attribution_days: 30
    attribution_model: last
    funnels: {}
    segments: {}
  <<: [*parser_defaults, *model_defaults]

  # How many days back the models look. They are no settings.
  memory_days: 30  # a browser keeps a site's assets and its tabs, and a group of visitors its record
  baseline_days: 42  # a day is compared with the same weekdays among these
  recent_days: 10  # on Hive, days before these are read from summaries

  # Parameters that advertising and mailing systems add to a link, with the source and channel that each
  # implies. Of several in one link the first here counts. Facebook adds fbclid to every link, paid or not.
  click_ids:
    - [google, paid_search, [gclid, gbraid, wbraid, gad_source, gad_campaignid]]
    - [bing, paid_search, [msclkid]]
    - [baidu, paid_search, [bd_vid]]
    - [yandex, paid_search, [yclid]]
    - ["360", paid_search, [qhclickid]]
    - [sogou, paid_search, [sg_vid]]
    - [tiktok, paid_social, [ttclid]]
    - [twitter, paid_social, [twclid]]
    - [linkedin, paid_social, [li_fat_id]]
    - [tencent, paid_social, [gdt_vid]]
    - [reddit, paid_social, [rdt_cid]]
    - [google, display, [dclid]]
    - [mailchimp, email, [mc_cid]]

  # A site's own dimension is a column of visits, so it may not have a name that the models use beside those.
  reserved_names: [visitor_type, frequency, depth, duration, segment, segment_name, dimension, label, metric, visits_that_day]

  # The rest is for plain dbt, and docs/dbt.md explains it. `hivetrail run` sets what it needs.
  raw_logs: null  # the folder of immutable log files, as the server sees it
  raw_table: null  # or a text table of lines, as schema.table
  raw_column: line
  raw_partitions: {}  # values of that table's partition columns, to read only those
  withdraw: []  # files or folders whose rows are to be deleted
  apply_changed_settings: false  # rebuild what any change affects, without --full-refresh
  internal_schema: true  # on Hive, the int_ and load_ tables go in <schema>_internal
  test_days: 7  # how many of the latest days `dbt test` reads, or all
  parser_archive: null  # from `hivetrail bundle`; the default is $HIVETRAIL_PARSER
  worker_python: python3
  split_bytes: 134217728  # Hive may share a larger plain file between tasks
  raw_files: null  # {location: [bytes, lines or null]}, in place of listing raw_logs
  erasures: null  # keyed hashes of the people that `hivetrail erase` keeps out of logs in place
  is_built_by_a_site: false  # plain dbt keeps out of a schema that a site has built
  address_salt: null  # for the hashes of expired addresses; plain dbt makes its own
  erased_lines: {}  # their line numbers in such logs that are gone, by file
  cells_without_erased: {}  # for other people's requests there that named an erased address: see after_erasures
  models_may_be_edited: true  # so each is compared with its YAML before it is built afresh
  files_are_parsed: false  # raw_files hold the parser's output, so no TRANSFORM is needed
