models:
  - name: mart_site_search_daily
    description: One row per day and term that people searched the site for.
    config:
      meta: {is_light: true, needs: [search_parameters]}
    data_tests:
      - unique_key:
          name: mart_site_search_daily_unique_key
          arguments:
            columns: [dt, term]
    columns:
      - name: dt
        data_type: string
        description: '{{ doc("dt") }}'
      - name: term
        data_type: string
        description: Decoded, scrubbed and in lower case.
      - name: searches
        data_type: bigint
        description: Searches. A further page of results is not one.
      - name: visits
        data_type: bigint
        description: Visits that saw its results. Choose one term before adding it up, since a visit may search for several.
      - name: exits
        data_type: bigint
        description: Visits that ended on its results.
