"""`make bench`: hivetrail beside GoAccess, from raw log to HTML report."""
