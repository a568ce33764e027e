"""Queries and builds a site's tables on DuckDB."""

import glob
import os
import re
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import duckdb
from sqlglot import exp

from hivetrail import project
from hivetrail.engines.duckdb.store import DRAFT, PUBLISHED, Store, Table
from hivetrail.engines.duckdb.views import create_view, text, with_inputs
from hivetrail.engines.interface import DbtTarget, Job, Result
from hivetrail.errors import QueryError, first_line
from hivetrail.hql.syntax import parse
from hivetrail.hql.translate import generate, name_columns
from hivetrail.site.catalog import Catalog
from hivetrail.site.folder import Site
from hivetrail.terminal import say

if TYPE_CHECKING:
    import pyarrow as pa

BYTES_PER_CORE, BYTES_PER_LINE = 650_000_000, 128

_DEFAULTS = """
    select current_setting('threads'), parse_formatted_bytes(current_setting('memory_limit'))
"""
_FILE_IS_GONE = re.compile("No such file|No files found")
# Each query uses every core, so more at once, as under `serve`, would only take memory.
_TURNS = threading.BoundedSemaphore(4)
_HIVE_TYPES = {"varchar": "string", "integer": "int"}


class DuckDB:
    def __init__(self, site: Site, store: Store) -> None:
        self._site, self._store, self._manifest = site, store, PUBLISHED
        self._stack = ExitStack()
        self._connection: duckdb.DuckDBPyConnection | None = None
        self._tables: dict[str, Table] = {}
        self._shown: set[str] = set()
        self._draft_time = 0

    def query(self, hql: str) -> Result:
        with _explained():
            connection, sql = self._prepared(hql)
            if isinstance(sql, Result):
                return sql
            with _TURNS:
                cursor = connection.execute(sql)
        return Result([column[0].lower() for column in cursor.description], _rows(cursor))

    def batches(self, hql: str) -> "pa.RecordBatchReader":
        from hivetrail.engines.arrow_rows import batches_of

        with _explained():
            connection, sql = self._prepared(hql)
            # execute() would hold the whole result in memory.
            return batches_of(sql) if isinstance(sql, Result) else _batches(connection.sql(sql))

    def _prepared(self, hql: str) -> tuple[duckdb.DuckDBPyConnection, str | Result]:
        """The SQL to run, or for `show tables` and `describe` the answer itself."""
        if self._manifest == DRAFT and self._draft_time != self._draft_changed():
            self.close()
        connection = self._connection or self._connect()
        if re.fullmatch(r"\s*show\s+tables[\s;]*", hql, re.IGNORECASE):
            return connection, Result(["tab_name"], [(name,) for name in sorted(self._tables)])
        sql, tables = _translated(hql)
        if sql is None:
            return connection, self._describe(tables[0])
        for table in tables:
            self._show(table)
        return connection, sql

    def _draft_changed(self) -> int:
        return (self._store.folder / DRAFT).stat().st_mtime_ns

    def _connect(self) -> duckdb.DuckDBPyConnection:
        self._stack.enter_context(self._store.reading())
        self._draft_time = self._draft_changed() if self._manifest == DRAFT else 0
        tables = self._store.read(self._manifest).values()
        self._tables = {table.short_name: table for table in tables}
        spill = self._stack.enter_context(tempfile.TemporaryDirectory())
        self._connection = self._stack.enter_context(duckdb.connect())
        self._connection.execute(
            "set TimeZone = 'UTC'; set enable_progress_bar = false;"
            f"set temp_directory = {text(spill)}; set parquet_metadata_cache = true;"
            f"set allowed_directories = [{text(self._store.folder)},"
            f" {text(glob.escape(str(self._store.folder)))}];"
            "set enable_external_access = false"
        )
        return self._connection

    def _show(self, name: str) -> None:
        """A view is made when it is first asked for, so that a small query starts quickly."""
        for table in with_inputs(name, self._tables, self._shown):
            create_view(self._connection, self._store, table)

    def _describe(self, name: str) -> Result:
        if name not in self._tables:
            raise QueryError(f"There is no table {name}; `show tables` lists them.")
        rows = [
            (column, _HIVE_TYPES.get(kind.lower(), kind.lower()), comment)
            for column, kind, comment in self._tables[name].columns
        ]
        return Result(["col_name", "data_type", "comment"], rows)

    def table_names(self) -> set[str]:
        return {name for (name,) in self.query("show tables").rows}

    def claim(self, catalog: Catalog) -> None:
        """The tables are in the site's own folder."""

    def prepare_build(self, job: Job) -> DbtTarget:
        self.close()
        self._manifest = DRAFT
        if damaged := self._store.start_draft(project.table_names()):
            say(f"Files of {', '.join(damaged)} are missing or damaged, so they are built again.")
        self._store.sweep()
        variables = {
            "raw_files": {str(file.path): [file.size, file.lines] for file in job.files},
            # No archive is needed here, but its name tells dbt which parser made the rows.
            "parser_archive": project.archive_name(),
            "geoip_database": job.settings.geoip_database and str(job.settings.geoip_link()),
        }
        environment = {"HIVETRAIL_DUCKDB": str(self._store.folder)}
        if "HIVETRAIL_DUCKDB_MEMORY" not in os.environ:
            environment["HIVETRAIL_DUCKDB_MEMORY"] = _memory_for(sum(f.lines for f in job.files))
        return DbtTarget("duckdb", environment, variables)

    def publish(self) -> None:
        self.close()
        self._store.publish()
        for path in self._site.root.glob("warehouse.duckdb*"):  # the tables of format 1
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def close(self) -> None:
        self._stack.close()
        self._connection, self._shown = None, set()


@lru_cache(500)  # the dashboard asks the same of many sites, and again after each build
def _translated(hql: str) -> tuple[str | None, list[str]]:
    """DuckDB's SQL, or None for `describe`, and the tables that it names."""
    tree = parse(hql)
    if isinstance(tree, exp.Describe) and isinstance(tree.this, exp.Table):
        return None, [tree.this.name.lower()]
    if not isinstance(tree, exp.Query):
        raise QueryError("Only a query, `show tables` or `describe TABLE` can be run here.")
    tables = list(tree.find_all(exp.Table))
    for table in tables:
        if table.db.lower() == "hivetrail":  # the schema's name on Hive
            table.set("db", None)
    names = [table.name.lower() for table in tables]
    name_columns(tree)
    return generate(tree), names


def _memory_for(lines: int) -> str:
    """DuckDB would fill most of the machine. Past this limit it sorts on disk instead."""
    with duckdb.connect() as probe:  # its defaults heed a container's limits
        [(cores, most)] = probe.execute(_DEFAULTS).fetchall()
    wanted = max(BYTES_PER_CORE * max(cores, 2), BYTES_PER_LINE * lines)
    return f"{min(wanted, most) // 1_000_000}MB"


def _rows(cursor: duckdb.DuckDBPyConnection) -> Iterator[tuple[Any, ...]]:
    with _explained():
        while rows := cursor.fetchmany(10_000):
            yield from rows


def _batches(query: duckdb.DuckDBPyRelation) -> "pa.RecordBatchReader":
    import pyarrow as pa

    from hivetrail.engines.arrow_rows import BATCH_ROWS

    names = [name.lower() for name in query.columns]
    is_sum = [str(kind) == "HUGEINT" for kind in query.types]  # on Hive a sum is a bigint
    reader: Any = query.to_arrow_reader(BATCH_ROWS)
    types = (pa.int64() if huge else kind for huge, kind in zip(is_sum, reader.schema.types))
    schema = pa.schema(zip(names, types))

    def batches() -> Iterator[pa.RecordBatch]:
        with _explained():
            yield from (batch.rename_columns(names).cast(schema) for batch in reader)

    return pa.RecordBatchReader.from_batches(schema, batches())


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        if isinstance(error, duckdb.IOException) and _FILE_IS_GONE.search(str(error)):
            raise QueryError(
                "A file of the tables is gone, as after an erasure; try again, and if that fails, "
                "`hivetrail run` builds them again."
            ) from None
        raise QueryError(f"DuckDB could not run the query: {first_line(error)}.") from None
