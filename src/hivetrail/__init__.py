"""A Hive warehouse for web-server access logs."""
