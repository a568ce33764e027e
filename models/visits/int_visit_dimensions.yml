models:
  - name: int_visit_dimensions
    description: One row per visit that has a value for any of the site's own dimensions, with a column for each.
    config:
      meta: {needs: [dimensions], with_dimensions: true}
    data_tests:
      - unique_key:
          name: int_visit_dimensions_unique_key
          arguments:
            columns: [visit_id]
    columns:
      - name: dt
        data_type: string
        description: Day on which the visit began, as YYYY-MM-DD.
      - name: visit_id
        data_type: string
        description: '{{ doc("visit_id") }}'
