"""The models' own definitions, in macros/definitions, so that the dashboard has none of its own."""

from datetime import date, timedelta
from functools import cache
from types import SimpleNamespace
from typing import Any

from jinja2 import Environment, FileSystemLoader

from hivetrail import project

_FILES = ("traffic", "requests", "conversions", "sources", "newest_day")


@cache
def macros() -> Any:
    """As `hivetrail` is in dbt. Only macros that need nothing else of dbt's can be called."""
    loader = FileSystemLoader(project.ROOT / "macros/definitions")
    environment, found = Environment(loader=loader, extensions=["jinja2.ext.do"]), SimpleNamespace()
    environment.globals["hivetrail"] = found
    for name in _FILES:
        vars(found).update(vars(environment.get_template(f"{name}.sql").module))
    return found


def week_start(day: date) -> date:
    return day - timedelta((day - date.fromisoformat(macros().some_week_start())).days % 7)


def newest_real_day(views: dict[date, int], today: date) -> date:
    """`views` has the page views of each day with lines."""
    counts = {day: n for day, n in views.items() if n} or dict.fromkeys(views, 1)
    days = sorted((day.toordinal(), count) for day, count in counts.items())
    found = macros().newest_real_day(days, today.toordinal())
    return date.fromordinal(int(found)) if found else max(counts, default=today)
