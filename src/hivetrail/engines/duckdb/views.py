"""Shows the store's tables to a DuckDB connection, as views."""

import glob
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from hivetrail.engines.duckdb.store import THROUGH, Store, Table


def text(value: object) -> str:
    return "'" + str(value).replace("'", "''") + "'"


def quoted(*names: str) -> str:
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)


def create_view(connection: Any, store: Store, table: Table) -> None:
    schema, _, name = table.name.partition(".")
    connection.execute(
        f"create schema if not exists {quoted(schema)};"
        f"create or replace view {quoted(schema, name)} as {rows_of(store, table)}"
    )


def with_inputs(name: str, tables: dict[str, Table], seen: set[str]) -> Iterator[Table]:
    """A table by its short name, after those that it reads if it is a view. Each comes once."""
    if name in tables and name not in seen:
        seen.add(name)
        for word in re.findall(r"\w+", tables[name].view or ""):
            yield from with_inputs(word, tables, seen)
        yield tables[name]


def typed_columns(table: Table) -> list[str]:
    return [f"{quoted(name)}::{kind} as {quoted(name)}" for name, kind, _ in table.columns]


def rows_of(store: Store, table: Table) -> str:
    if table.view:
        return f"select {', '.join(typed_columns(table))} from ({table.view})"
    if not table.all_files():
        nulls = (f"null::{kind} as {quoted(name)}" for name, kind, _ in table.columns)
        return f"select {', '.join(nulls)} where false"
    folder, paths = glob.escape(str(store.folder)), defaultdict[str, list[str]](list)
    for key, files in table.files.items():
        # Where the day is in the folder's name, a filter on it opens no other day's file.
        layout = (
            f"hive_partitioning = true, hive_types = {{{text(table.partition)}: varchar}}"
            if table.partition and THROUGH not in key
            else "hive_partitioning = false"
        )
        paths[layout] += (text(f"{folder}/{file.path}") for file in files)
    names = ", ".join(quoted(name) for name, _, _ in table.columns)
    return " union all ".join(
        f"select {names} from read_parquet([{', '.join(found)}], {layout})"
        for layout, found in paths.items()
    )
