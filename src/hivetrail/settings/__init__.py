"""What a site can set: hivetrail.yml, costs.csv and sources.csv."""
