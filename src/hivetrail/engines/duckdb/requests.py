"""What the dbt project asks of DuckDB's store. macros/engines/duckdb.sql calls these methods."""

from contextlib import ExitStack
from dataclasses import replace
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from hivetrail_parser.options import Options

from hivetrail import hql, project
from hivetrail.engines.duckdb.store import DRAFT, Files, Store, Table
from hivetrail.engines.duckdb.views import create_view, quoted
from hivetrail.engines.duckdb.writing import Part, Writer, plan_parts
from hivetrail.hql.translate import translate
from hivetrail.ingest.parsing import Task, parse_files

Declared = dict[str, Any]  # a table's name, comment, columns and partition
State = dict[str, Any]
Work = tuple[str, str, list[list[Any]]]  # a query, the condition for its rows, and any parts

_translate = lru_cache(4)(translate)
_RELATIONS = """
    select schema_name, table_name, '' from duckdb_tables() where not (internal or temporary)
    union all
    select schema_name, view_name, comment from duckdb_views() where not (internal or temporary)
"""
_STORED = "in the store"  # the comment on a view that stands for one of the store's tables


class Requests:
    def __init__(self, cursor: Any, store: Store, tables: dict[str, Table]) -> None:
        self._cursor, self._store, self._tables = cursor, store, tables

    def dialect_version(self) -> str:
        """A change to the translation may change any table."""
        code = project.files_under(Path(hql.__file__).parent, (".py",))
        return project.digest([version("sqlglot"), project.code_digest(code)])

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

    def plan_parts(self, ledger: str, condition: str, fewest_days: int) -> list[Part]:
        days = self._cursor.execute(
            f"select dt, sum(line_count) from {ledger} where outcome = 'request' and {condition}"
            " group by dt order by dt"
        )
        return plan_parts(days.fetchall(), fewest_days)

    def build_table(
        self, declared: Declared, work: Work | None, state: State, adopts: str | None = None
    ) -> None:
        table = Table(**declared, state=state)
        table.files = self._write(table, work, adopts)
        self._keep(table)

    def replace_days(
        self, declared: Declared, work: Work, days: list[str], state: State, adopts: str | None
    ) -> None:
        table, earlier = Table(**declared, state=state), self._tables[declared["name"]].files
        table.files = {day: files for day, files in earlier.items() if day not in days}
        table.files |= self._write(table, work, adopts)
        self._keep(table)

    def _write(self, table: Table, work: Work | None, adopts: str | None) -> Files:
        """The day files of `adopts` become this table's too, and the queries see the rest."""
        source = self._tables[adopts] if adopts else None
        written: Files = {}
        with ExitStack() as stack:
            if source:
                self.show(replace(source, files={"": source.files.get("", [])}))
                stack.callback(self.show, source)
            if work:
                query, condition, parts = _translate(work[0]), work[1], work[2]
                writer = Writer(self._cursor, self._store, table)
                written = (
                    writer.write_parts(query, condition, [Part(*part) for part in parts])
                    if parts
                    else writer.write(query, condition)
                )
        for day, files in source.files.items() if source else []:
            written |= {day: files + written.get(day, [])} if day else {}
        return dict(sorted(written.items()))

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

    def _keep(self, table: Table) -> None:
        self.show(table)
        self._tables[table.name] = table
        self._store.note_progress(self._tables)

    def show(self, table: Table) -> None:
        create_view(self._cursor, self._store, table)
        self._cursor.execute(f"comment on view {quoted(*table.name.split('.'))} is '{_STORED}'")
