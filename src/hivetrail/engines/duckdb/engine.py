"""Queries a site's DuckDB file."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import duckdb
from sqlglot import exp

from hivetrail.engines.interface import DbtTarget, Job, Result
from hivetrail.errors import QueryError, first_line
from hivetrail.hql.syntax import parse
from hivetrail.hql.translate import generate, name_columns
from hivetrail.site.folder import Site

BYTES_PER_CORE, BYTES_PER_LINE = 650_000_000, 128

_DEFAULTS = """
    select current_setting('threads'), parse_formatted_bytes(current_setting('memory_limit'))
"""
_SHOW_TABLES = "select table_name as tab_name from information_schema.tables order by 1"
_DESCRIBE = """
    select column_name as col_name,
        lower(replace(replace(data_type, 'VARCHAR', 'string'), 'INTEGER', 'int')) as data_type,
        comment
    from duckdb_columns() where table_name = ? and not internal order by column_index
"""


class DuckDB:
    def __init__(self, site: Site) -> None:
        self._path = site.root / "warehouse.duckdb"
        self._connection: duckdb.DuckDBPyConnection | None = None

    def query(self, hql: str) -> Result:
        sql, parameters = _statement(hql)
        with _explained():
            if self._connection is None:
                self._connection = duckdb.connect(self._path, read_only=True)
                self._connection.execute("set TimeZone = 'UTC'; set enable_progress_bar = false")
                self._connection.execute("set enable_external_access = false")
            cursor = self._connection.execute(sql, parameters)
        return Result([column[0].lower() for column in cursor.description], _rows(cursor))

    def prepare_build(self, job: Job) -> DbtTarget:
        from hivetrail.engines.hive.bundle import archive_name

        self.close()
        variables = {
            "raw_files": {str(file.path): [file.size, file.lines] for file in job.files},
            # No archive is needed here, but its name tells dbt which parser made the rows.
            "parser_archive": archive_name(),
            "geoip_database": job.settings.geoip_database and str(job.settings.geoip_link()),
        }
        environment = {"HIVETRAIL_DUCKDB": str(self._path)}
        if "HIVETRAIL_DUCKDB_MEMORY" not in os.environ:
            environment["HIVETRAIL_DUCKDB_MEMORY"] = _memory_for(sum(f.lines for f in job.files))
        return DbtTarget("duckdb", environment, variables)

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None


def _memory_for(lines: int) -> str:
    """DuckDB would fill most of the machine. Past this limit it sorts on disk instead."""
    with duckdb.connect() as probe:  # its defaults heed a container's limits
        [(cores, most)] = probe.execute(_DEFAULTS).fetchall()
    wanted = max(BYTES_PER_CORE * max(cores, 2), BYTES_PER_LINE * lines)
    return f"{min(wanted, most) // 1_000_000}MB"


def _statement(hql: str) -> tuple[str, list[str]]:
    if re.fullmatch(r"\s*show\s+tables[\s;]*", hql, re.IGNORECASE):
        return _SHOW_TABLES, []
    tree = parse(hql)
    for table in tree.find_all(exp.Table):
        if table.db.lower() == "hivetrail":  # the schema's name on Hive
            table.set("db", None)
    if isinstance(tree, exp.Describe) and isinstance(tree.this, exp.Table):
        return _DESCRIBE, [tree.this.name.lower()]
    if not isinstance(tree, exp.Query):
        raise QueryError("Only a query, `show tables` or `describe TABLE` can be run here.")
    name_columns(tree)
    return generate(tree), []


def _rows(cursor: duckdb.DuckDBPyConnection) -> Iterator[tuple[Any, ...]]:
    with _explained():
        while rows := cursor.fetchmany(10_000):
            yield from rows


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        raise QueryError(f"DuckDB could not run the query: {first_line(error)}.") from None


@contextmanager
def open_duckdb(site: Site) -> Iterator[DuckDB]:
    engine = DuckDB(site)
    try:
        yield engine
    finally:
        engine.close()
