"""`hivetrail serve`: the dashboards of one or more sites over HTTP, and who may read them."""
