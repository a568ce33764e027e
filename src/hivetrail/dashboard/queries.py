"""Runs the cards' queries, which are HiveQL files in sql/."""

from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hivetrail.dashboard.definitions import macros
from hivetrail.dashboard.selection import Period
from hivetrail.engines.interface import Engine, plain
from hivetrail.hql.syntax import literal, respell

LIST_ROWS = 50

Row = dict[str, Any]
Answers = MutableMapping[str, list[Row]]  # by query, for one build of the tables

_FILES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "sql"),
    undefined=StrictUndefined,
)


class Asker:
    def __init__(self, engine: Engine, answers: Answers) -> None:
        self.engine, self._answers = engine, answers

    def __call__(self, name: str, /, **values: Any) -> list[Row]:
        hql = respell(_FILES.get_template(f"{name}.sql").render(values, hivetrail=macros()))
        if hql not in self._answers:
            rows = self.engine.query(hql).records()
            self._answers[hql] = [{k: plain(v) for k, v in row.items()} for row in rows]
        return self._answers[hql]


class Queries:
    """For one period. `condition` and the segments have been checked, and are never templates."""

    def __init__(
        self, ask: Asker, period: Period, condition: str, segments: dict[str, str], **values: Any
    ) -> None:
        self._ask = ask
        named = {literal(name): fits for name, fits in segments.items()}
        self._values: dict[str, Any] = {
            **{"first": period.first, "last": period.last, "until": period.until},
            **{"grain": period.grain, "condition": condition, "segments": named},
            **{"limit": LIST_ROWS, "search": ""},
            "counts_visitors": True,
            **values,
        }

    def __call__(self, name: str, /, **values: Any) -> list[Row]:
        values = self._values | values
        texts = {
            key: literal(values.get(key) or "") for key in ("search", "page", "event", "model")
        }
        return self._ask(name, **values | texts)
