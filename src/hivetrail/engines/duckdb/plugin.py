"""The dbt-duckdb plugin. macros/engines/duckdb.sql marks what it is to translate or run."""

import glob
import json
import os
import re
import shutil
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from hivetrail_parser.options import Options

from hivetrail.engines.duckdb.parquet import empty_batch_query, write_parquet
from hivetrail.hql.translate import translate
from hivetrail.ingest.parsing import Task, parse_files

_HQL_MARK = re.compile(r"/\*hql (\d+)\*/")
_PARSE_MARK = "/*parse*/"


def translate_marked(sql: str) -> str:
    parts, position = [], 0
    while mark := _HQL_MARK.search(sql, position):
        parts.append(sql[position : mark.start()])
        position = mark.end() + int(mark[1])
        parts.append(translate(sql[mark.end() : position]))
    return "".join(parts) + sql[position:]


class Cursor:
    def __init__(self, cursor: Any, batch_folder: Path) -> None:
        self._cursor = cursor
        self._folder = batch_folder

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cursor, name)

    def execute(self, sql: str, *bindings: Any) -> Any:
        if sql.lstrip().startswith(_PARSE_MARK):
            return self._parse(**json.loads(sql.lstrip().removeprefix(_PARSE_MARK)))
        return self._cursor.execute(translate_marked(sql), *bindings)

    def _parse(self, files: list[str], options: dict[str, Any]) -> Any:
        self._cursor.execute(f"create or replace view load_batch as {empty_batch_query()}")
        shutil.rmtree(self._folder, ignore_errors=True)
        lines = 0
        if files:
            self._folder.mkdir()
            tasks = [
                Task(name, Path(name), self._folder / f"{n:06}.parquet")
                for n, name in enumerate(files)
            ]
            lines = parse_files(write_parquet, Options(**options), tasks)
            pattern = f"{glob.escape(str(self._folder))}/*.parquet".replace("'", "''")
            self._cursor.execute(
                "create or replace view load_batch as "
                f"from read_parquet('{pattern}', hive_partitioning = false)"
            )
        return self._cursor.execute(f"select {lines} as lines_in")


class Plugin(BasePlugin):
    def configure_connection(self, conn: Any) -> None:
        conn.execute("set global TimeZone = 'UTC'; set preserve_insertion_order = false")
        if limit := os.environ.get("HIVETRAIL_DUCKDB_MEMORY"):
            conn.execute("set memory_limit = ?", [limit])

    def modify_cursor(self, cursor: Any) -> Cursor:
        cursor.execute("set enable_progress_bar = false")
        assert self.creds is not None
        return Cursor(cursor, Path(f"{self.creds.path}.batch").resolve())
