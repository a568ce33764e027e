"""Runs the report's queries, which are HiveQL files in sql/."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hivetrail.dashboard.selection import Period
from hivetrail.engines.interface import Engine, plain
from hivetrail.hql.syntax import literal, respell

LIST_ROWS = 50

Row = dict[str, Any]

_FILES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "sql"), undefined=StrictUndefined
)


def run_query(engine: Engine, name: str, **values: Any) -> list[Row]:
    hql = respell(_FILES.get_template(f"{name}.sql").render(values))
    return [{k: plain(v) for k, v in row.items()} for row in engine.query(hql).records()]


class Queries:
    """`condition` and the segments have been checked, and are never rendered as templates."""

    def __init__(
        self, engine: Engine, period: Period, condition: str | None, segments: dict[str, str]
    ) -> None:
        self._engine = engine
        self._values: dict[str, Any] = {
            "first": period.first,
            "last": period.last,
            "previous_first": period.previous.first,
            "grain": period.grain,
            "condition": condition,
            "segments": {literal(name): fits for name, fits in segments.items()},
            "limit": LIST_ROWS,
        }
        self._values["has_hosts"] = len(self("hosts")) > 1

    def __call__(self, name: str) -> list[Row]:
        return run_query(self._engine, name, **self._values)
