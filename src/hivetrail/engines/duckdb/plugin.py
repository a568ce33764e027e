"""The dbt-duckdb plugin. macros/engines/duckdb.sql marks what it is to translate or run."""

import json
import os
import re
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin

from hivetrail.engines.duckdb.requests import Requests
from hivetrail.engines.duckdb.store import DRAFT, Store, Table
from hivetrail.engines.duckdb.translations import Translations
from hivetrail.engines.duckdb.views import with_inputs
from hivetrail.hql.translate import translate

_HQL_MARK = re.compile(r"/\*hql (\d+)\*/")
_REQUEST_MARK = "/*plugin*/"


def translate_marked(sql: str) -> str:
    parts, position = [], 0
    while mark := _HQL_MARK.search(sql, position):
        parts.append(sql[position : mark.start()])
        position = mark.end() + int(mark[1])
        parts.append(translate(sql[mark.end() : position]))
    return "".join(parts) + sql[position:]


class Cursor:
    def __init__(self, cursor: Any, requests: Requests) -> None:
        self._cursor = cursor
        self._requests = requests

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cursor, name)

    def execute(self, sql: str, *bindings: Any) -> Any:
        request = sql.lstrip().removeprefix(_REQUEST_MARK)
        if request == sql.lstrip():
            return self._cursor.execute(translate_marked(sql), *bindings)
        method, *arguments = json.loads(request)
        answer = getattr(self._requests, method)(*arguments)
        return self._cursor.execute("select ? as reply", [json.dumps({"answer": answer})])


class Plugin(BasePlugin):
    _store: Store
    _tables: dict[str, Table]
    _translations: Translations

    def configure_connection(self, conn: Any) -> None:
        self._store = Store(Path(os.environ.get("HIVETRAIL_DUCKDB", "warehouse")).resolve())
        self._tables = self._store.read(DRAFT)
        self._translations = Translations(self._store.folder / "translations.json")
        conn.execute("set global TimeZone = 'UTC'; set preserve_insertion_order = false")
        conn.execute("set temp_directory = ?", [str(self._store.folder / "spill")])
        if limit := os.environ.get("HIVETRAIL_DUCKDB_MEMORY"):
            conn.execute("set memory_limit = ?", [limit])
        requests = Requests(conn, self._store, self._tables, self._translations)
        named, seen = {table.short_name: table for table in self._tables.values()}, set[str]()
        views = [t for name in named for t in with_inputs(name, named, seen) if t.view]
        for table in [*(table for table in self._tables.values() if not table.view), *views]:
            try:
                requests.show(table)
            except (duckdb.CatalogException, duckdb.BinderException):
                del self._tables[table.name]  # a view of a table that is being built again

    def modify_cursor(self, cursor: Any) -> Cursor:
        cursor.execute("set enable_progress_bar = false")
        return Cursor(cursor, Requests(cursor, self._store, self._tables, self._translations))
