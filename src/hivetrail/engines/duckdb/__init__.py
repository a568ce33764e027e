"""The embedded engine: the same HiveQL, translated for DuckDB."""
