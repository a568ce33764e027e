"""HiveQL: reading and writing it as Hive does, and translating it for DuckDB."""
