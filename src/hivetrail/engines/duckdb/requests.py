"""What the dbt project asks of DuckDB's store. macros/engines/duckdb.sql calls these methods."""

from contextlib import ExitStack
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any

from hivetrail_parser.options import Options

from hivetrail.engines.duckdb.packing import Stretches, files_without
from hivetrail.engines.duckdb.store import DRAFT, Files, Store, Table, together
from hivetrail.engines.duckdb.translations import Translations, dialect_version
from hivetrail.engines.duckdb.views import create_view, quoted
from hivetrail.engines.duckdb.writing import Part, Writer, plan_parts
from hivetrail.hql.translate import translate
from hivetrail.ingest.parsing import Task, parse_files

Declared = dict[str, Any]  # a table's name, comment, columns and partition
State = dict[str, Any]
Work = tuple[str, str, list[list[Any]]]  # a query, the condition for its rows, and any parts

_RELATIONS = """
    select schema_name, table_name, '' from duckdb_tables() where not (internal or temporary)
    union all
    select schema_name, view_name, comment from duckdb_views() where not (internal or temporary)
"""
_STORED = "in the store"  # the comment on a view that stands for one of the store's tables


class Requests:
    def __init__(
        self, cursor: Any, store: Store, tables: dict[str, Table], translations: Translations
    ) -> None:
        self._cursor, self._store, self._tables = cursor, store, tables
        self._translations = translations

    def dialect_version(self) -> str:
        return dialect_version()

    def state(self, name: str) -> State:
        return self._tables[name].state if name in self._tables else {}

    def list_folder(self, folder: str) -> dict[str, tuple[int, None]]:
        files = (path for path in Path(folder).rglob("*") if path.is_file())
        return {str(path): (path.stat().st_size, None) for path in sorted(files)}

    def columns_of(self, query: str) -> list[str]:
        return [row[0] for row in self._cursor.execute(f"describe {translate(query)}").fetchall()]

    def describe(self, declared: Declared, state: State) -> None:
        self._keep(Table(**vars(self._tables[declared["name"]]) | declared | {"state": state}))

    def build_view(self, declared: Declared, query: str, state: State) -> None:
        view = self._translations[query]
        self._keep(Table(**declared | {"partition": None}, view=view, state=state))

    def plan_parts(self, name: str, stretches: Stretches | None, fewest_days: float) -> list[Part]:
        """For a build of this table, of some days or of all."""
        ledger = f"{name.partition('.')[0]}.load_files"
        if ledger not in self._tables:
            return []
        days = self._cursor.execute(
            f"select dt, sum(line_count) from {quoted(*ledger.split('.'))}"
            " where outcome = 'request' group by dt order by dt"
        ).fetchall()
        if stretches is not None:
            days = [day for day in days if any(a <= day[0] <= b for a, b in stretches)]
        return plan_parts(days, fewest_days)

    def build_table(
        self,
        declared: Declared,
        state: State,
        work: Work | None = None,
        stretches: Stretches | None = None,
        adopts: str | None = None,
    ) -> None:
        """Replaces the stretches of days, or else all of the table.

        The day files of `adopts` become this table's too, and the query sees the rest.
        """
        table = Table(**declared, state=state)
        if stretches is not None:
            earlier = self._tables[table.name]
            table.files = files_without(self._cursor, self._store, earlier, stretches)
        with ExitStack() as stack:
            if source := self._tables.get(adopts or ""):
                self.show(replace(source, files={"": source.files.get("", [])}))
                stack.callback(self.show, source)
                table.files = together(table.files, {d: f for d, f in source.files.items() if d})
            if work:
                table.files = together(table.files, self._write(table, work, stretches))
        self._keep(table)

    def _write(self, table: Table, work: Work, stretches: Stretches | None) -> Files:
        query, condition, parts = self._translations[work[0]], work[1], work[2]
        writer = Writer(self._cursor, self._store, table)
        if parts:
            return writer.write_parts(query, condition, [Part(*part) for part in parts])
        whole = self.plan_parts(table.name, stretches, inf) if table.partition else []
        return writer.write(query, condition, whole[0].days_per_file if whole else None)

    def add_rows(self, declared: Declared, query: str) -> None:
        table = self._tables[declared["name"]]
        added = Writer(self._cursor, self._store, table).write(translate(query))
        table.files[""] = table.files.get("", []) + added[""]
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
        """Saves the draft, with what dbt's own materializations have built only in memory."""
        for schema, name, comment in self._cursor.execute(_RELATIONS).fetchall():
            if comment != _STORED:
                rows = f"from {quoted(schema, name)}"
                described = self._cursor.execute(f"describe {rows}").fetchall()
                table = Table(f"{schema}.{name}", "", [[row[0], row[1], ""] for row in described])
                table.files = Writer(self._cursor, self._store, table).write(rows)
                self._tables[table.name] = table
        self._store.write(DRAFT, self._tables)
        self._translations.save()

    def _keep(self, table: Table) -> None:
        self.show(table)
        self._tables[table.name] = table
        self._store.note_progress(self._tables)

    def show(self, table: Table) -> None:
        create_view(self._cursor, self._store, table)
        self._cursor.execute(f"comment on view {quoted(*table.name.split('.'))} is '{_STORED}'")
