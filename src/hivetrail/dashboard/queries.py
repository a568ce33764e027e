"""Runs the cards' queries, which are HiveQL files in sql/."""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache
from pathlib import Path
from typing import Any

from cachetools import LRUCache
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hivetrail.dashboard.definitions import macros
from hivetrail.dashboard.selection import Period
from hivetrail.engines.interface import Engine, plain
from hivetrail.hql.syntax import literal, respell

LIST_ROWS = 50
REMEMBERED_ROWS = 120_000  # about 60 MB, however many sites share them

Row = dict[str, Any]

_FILES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "sql"),
    undefined=StrictUndefined,
    auto_reload=False,
)
_FILES.filters["literal"] = literal
_respelt = lru_cache(500)(respell)


class Answers:
    """The rows of recent queries. Threads may share it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._rows: LRUCache[Hashable, list[Row]] = LRUCache(REMEMBERED_ROWS, _weight)

    def get(self, key: Hashable, ask: Callable[[], list[Row]]) -> list[Row]:
        with self._lock:
            rows = self._rows.get(key)
        if rows is None:
            rows = ask()
            if _weight(rows) <= REMEMBERED_ROWS // 2:
                with self._lock:
                    self._rows[key] = rows
        return rows


def _weight(rows: list[Row]) -> int:
    return len(rows) + 10  # the query's own text is kept too


class Asker:
    def __init__(
        self, engine: Engine, answers: Answers | None = None, build: Hashable = ""
    ) -> None:
        """`build` tells these tables from all others whose rows are in `answers`."""
        self._engine, self._answers, self._build = engine, answers or Answers(), build

    def __call__(self, name: str, /, **values: Any) -> list[Row]:
        return self.rows(_FILES.get_template(f"{name}.sql").render(values, hivetrail=macros()))

    def rows(self, hql: str) -> list[Row]:
        def ask() -> list[Row]:
            records = self._engine.query(_respelt(hql)).records()
            return [{name: plain(value) for name, value in row.items()} for row in records]

        return self.remembered(hql, ask)

    def remembered(self, key: Hashable, work_out: Callable[[], list[Row]]) -> list[Row]:
        return self._answers.get((self._build, key), work_out)


class Queries:
    """For one period. `condition` and the segments have been checked, and are never templates."""

    def __init__(self, ask: Asker, period: Period, condition: str, **values: Any) -> None:
        self._ask = ask
        self._values: dict[str, Any] = {
            **{"period": period, "first": period.first, "last": period.last},
            **{"condition": condition, "limit": LIST_ROWS, "counts_visitors": True},
            **{"search": "", "codes": [], "wanted": []},
            **values,
        }

    def __call__(self, name: str, /, **values: Any) -> list[Row]:
        return self._ask(name, **self._values | values)
