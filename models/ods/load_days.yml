models:
  - name: load_days
    description: 'Bookkeeping: one row per day that has had lines, with the last load that changed it.'
    config:
      meta: {partition: false}
    columns:
      - name: dt
        data_type: string
        description: Day of the lines, or 0000-00-00 if they have none.
      - name: load_number
        data_type: int
        description: Number of the load. Each table remembers the last that it has taken in.
