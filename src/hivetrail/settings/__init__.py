"""What a site can set: hivetrail.yml, costs.csv, sources.csv and notes.csv."""
