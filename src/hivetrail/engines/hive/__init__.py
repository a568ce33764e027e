"""The Hive engine: a HiveServer2 of our own, or a cluster."""
