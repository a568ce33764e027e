"""Shows the store's tables to a DuckDB connection, as views."""

import glob
from typing import Any

from hivetrail.engines.duckdb.store import Store, Table


def text(value: object) -> str:
    return "'" + str(value).replace("'", "''") + "'"


def quoted(*names: str) -> str:
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)


def create_view(connection: Any, store: Store, table: Table) -> None:
    schema, _, name = table.name.partition(".")
    connection.execute(
        f"create schema if not exists {quoted(schema)};"
        f"create or replace view {quoted(schema, name)} as {_rows(store, table)}"
    )


def _rows(store: Store, table: Table) -> str:
    names = ", ".join(quoted(name) for name, _, _ in table.columns)
    if table.view:
        return f"select {names} from ({table.view})"
    if not (files := table.all_files()):
        nulls = (f"null::{kind} as {quoted(name)}" for name, kind, _ in table.columns)
        return f"select {', '.join(nulls)} where false"
    folder = glob.escape(str(store.folder))
    paths = ", ".join(text(f"{folder}/{file.path}") for file in files)
    # The day is in the folder's name, so a filter on it opens no other day's file.
    layout = f"hive_types = {{{text(table.partition)}: varchar}}, " if table.partition else ""
    layout += f"hive_partitioning = {bool(table.partition)}"
    return f"select {names} from read_parquet([{paths}], {layout})"
