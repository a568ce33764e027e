"""What the dbt project asks of DuckDB's store. macros/engines/duckdb.sql calls these methods."""

from dataclasses import replace
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from hivetrail_parser.options import Options

from hivetrail import hql, project
from hivetrail.engines.duckdb.store import DRAFT, Files, Store, Table
from hivetrail.engines.duckdb.views import create_view, quoted, text
from hivetrail.hql.translate import translate
from hivetrail.ingest.parsing import Task, parse_files

Declared = dict[str, Any]  # a table's name, comment, columns and partition
State = dict[str, Any]

_translate = lru_cache(4)(translate)
_RELATIONS = """
    select schema_name, table_name, '' from duckdb_tables() where not (internal or temporary)
    union all
    select schema_name, view_name, comment from duckdb_views() where not (internal or temporary)
"""
_PARQUET = """
    format parquet, parquet_version v2, compression zstd, compression_level 1,
    write_bloom_filter false
"""
_STORED = "in the store"  # the comment on a view that stands for one of the store's tables


class Requests:
    def __init__(self, cursor: Any, store: Store, tables: dict[str, Table]) -> None:
        self._cursor, self._store, self._tables = cursor, store, tables

    def dialect_version(self) -> str:
        """A change to the translation may change any table."""
        code = project.files_under(Path(hql.__file__).parent, (".py",))
        return project.digest([version("sqlglot"), *(path.read_bytes() for path in code)])

    def state(self, name: str) -> State:
        return self._tables[name].state if name in self._tables else {}

    def list_folder(self, folder: str) -> dict[str, tuple[int, None]]:
        files = (path for path in Path(folder).rglob("*") if path.is_file())
        return {str(path): (path.stat().st_size, None) for path in sorted(files)}

    def columns_of(self, query: str) -> list[str]:
        return [row[0] for row in self._cursor.execute(f"describe {_translate(query)}").fetchall()]

    def describe(self, declared: Declared, state: State) -> None:
        self._keep(Table(**vars(self._tables[declared["name"]]) | declared | {"state": state}))

    def build_view(self, declared: Declared, query: str, state: State) -> None:
        self._keep(Table(**declared | {"partition": None}, view=_translate(query), state=state))

    def build_table(
        self, declared: Declared, query: str | None, state: State, adopts: str | None = None
    ) -> None:
        table = Table(**declared, state=state)
        table.files = self._write_rows(table, query, "true", adopts) if query else {}
        self._keep(table)

    def replace_rows(
        self,
        declared: Declared,
        query: str,
        condition: str | None,
        days: list[str],
        state: State,
        adopts: str | None = None,
    ) -> None:
        table = Table(**declared, state=state)
        earlier = self._tables[table.name].files if condition else {}
        written = self._write_rows(table, query, condition or "true", adopts)
        table.files = {day: files for day, files in earlier.items() if day not in days} | written
        self._keep(table)

    def _write_rows(self, table: Table, query: str, condition: str, adopts: str | None) -> Files:
        """The day files of `adopts` become this table's too, and the query sees the rest."""
        if adopts is None:
            return self._write(table, _translate(query), condition)
        source = self._tables[adopts]
        self.show(replace(source, files={"": source.files.get("", [])}))
        try:
            written = self._write(table, _translate(query), condition)
        finally:
            self.show(source)
        for day in source.files.keys() - {""}:
            written[day] = source.files[day] + written.get(day, [])
        return dict(sorted(written.items()))

    def add_rows(self, declared: Declared, query: str) -> None:
        table = self._tables[declared["name"]]
        table.files[""] = table.files.get("", []) + self._write(table, translate(query))[""]
        self._keep(table)

    def parse(self, declared: Declared, names: list[str], options: dict[str, Any]) -> int:
        """Returns the number of lines read."""
        from hivetrail.engines.duckdb.batch_files import BatchFiles

        table, folder = Table(**declared), self._store.new_folder()
        tasks = [Task(name, Path(name), folder / f"{n:05}") for n, name in enumerate(names)]
        output = BatchFiles({name: kind for name, kind, _ in table.columns})
        lines = parse_files(output.write, Options(**options), tasks)
        table.files = self._store.files_in(folder)
        self._keep(table)
        return lines

    def finish_run(self) -> None:
        """Saves what dbt's own materializations have built, which is only in memory."""
        for schema, name, comment in self._cursor.execute(_RELATIONS).fetchall():
            if comment != _STORED:
                rows = f"from {quoted(schema, name)}"
                described = self._cursor.execute(f"describe {rows}").fetchall()
                table = Table(f"{schema}.{name}", "", [[row[0], row[1], ""] for row in described])
                table.files = self._write(table, rows)
                self._tables[table.name] = table
                self._store.write(DRAFT, self._tables)

    def _write(self, table: Table, query: str, condition: str = "true") -> Files:
        folder = self._store.new_folder()
        columns = (f"{quoted(name)}::{kind} as {quoted(name)}" for name, kind, _ in table.columns)
        layout = f", partition_by ({quoted(table.partition)})" if table.partition else ""
        self._cursor.execute(
            f"copy (select {', '.join(columns)} from ({query}) where {condition})"
            f" to {text(folder if table.partition else folder / 'rows.parquet')}"
            f" ({_PARQUET}{layout})"
        )
        return self._store.files_in(folder)

    def _keep(self, table: Table) -> None:
        self.show(table)
        self._tables[table.name] = table
        self._store.write(DRAFT, self._tables)

    def show(self, table: Table) -> None:
        create_view(self._cursor, self._store, table)
        self._cursor.execute(f"comment on view {quoted(*table.name.split('.'))} is '{_STORED}'")
