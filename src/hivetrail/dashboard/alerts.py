"""Puts a day's anomalies into sentences."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from operator import itemgetter
from typing import Any

from hivetrail.dashboard.queries import Asker
from hivetrail.engines.interface import Engine, plain

STALE_HOURS = 36
_METRICS = {
    "visits": "visits",
    "conversions": "conversions",
    "server_errors": "server errors",
    "response_ms": "the mean response time in ms",
    "bot_requests": "requests by bots",
}
_DIMENSIONS = ("total", "channel", "source", "page", "crawler", "hour")


@dataclass(frozen=True)
class Alert:
    key: str  # the same whenever the same thing is found
    message: str
    anomalies: list[dict[str, Any]]


def last_whole_day(engine: Engine, today: date) -> date | None:
    [(day,)] = engine.query(f"select max(dt) from int_whole_days where dt <= '{today}'").rows
    return day and date.fromisoformat(day)


def why_not_judged(ask: Asker, first: date, last: date) -> dict[date, str]:
    """The days that were not compared with earlier ones, each with a reason in words.yml."""
    known = {row["dt"]: row["why_not"] for row in ask("judged_days", first=first, last=last)}
    with_lines = {row["dt"] for row in ask("days")}
    days = (first + timedelta(n) for n in range((last - first).days + 1))
    reasons = {
        day: known.get(str(day), "not_whole" if str(day) in with_lines else "no_lines")
        for day in days
    }
    return {day: reason for day, reason in reasons.items() if reason}


def later_days_with_alerts(engine: Engine, day: date | None, today: date) -> list[date]:
    """An outage is found even on a day that is not whole yet."""
    days = f"dt > '{day or date.min}' and dt <= '{today + timedelta(1)}'"
    rows = engine.query(f"select distinct dt from mart_anomalies_daily where {days}").rows
    return sorted(date.fromisoformat(dt) for (dt,) in rows)


def alerts_of(engine: Engine, day: date) -> list[Alert]:
    found = engine.query(f"select * from mart_anomalies_daily where dt = '{day}'").records()
    rows = [{name: plain(value) for name, value in row.items()} for row in found]
    kind = itemgetter("metric", "direction")
    rows.sort(
        key=lambda row: (kind(row), _DIMENSIONS.index(row["dimension"]), row["dimension_value"])
    )
    groups = ((key, list(same)) for key, same in groupby(rows, kind))
    return [Alert(f"{day} {' '.join(key)}", _sentences(day, same), same) for key, same in groups]


def _sentences(day: date, rows: list[dict[str, Any]]) -> str:
    first, *causes = rows
    if first["metric"] == "outage":
        hours = ", ".join("{dimension_value} ({observed:,} errors)".format(**row) for row in rows)
        return f"On {day}, most requests got a server error in the hour from {hours}."
    if first["metric"] == "asset_logging":
        verb, effect = ("began", "fewer") if first["direction"] == "up" else ("ceased", "more")
        return (
            f"On {day}, the log {verb} to show the scripts and styles that browsers fetch, as "
            f"after a change to the server's logging or a CDN. From then on {effect} programs pass "
            "for people, so later days are not compared with earlier ones."
        )
    subject = _METRICS[first["metric"]]
    if first["dimension"] != "total":
        subject += f" from the {first['dimension']} {first['dimension_value']}"
    verb = "rose" if first["direction"] == "up" else "fell"
    usual = f"a usual {first['expected']:,.0f} on that weekday"
    text = f"On {day}, {subject} {verb} to {first['observed']:,}, from {usual}."
    named = [
        "the {dimension} {dimension_value} ({observed:,} against {expected:,.0f})".format(**row)
        for row in causes
    ]
    return f"{text} Most of the change is in {' and '.join(named)}." if named else text


def stale_logs(newest_request: int | None, now: float) -> list[Alert]:
    if newest_request is not None and now - newest_request <= STALE_HOURS * 3600:
        return []
    age = f"is {(now - newest_request) / 3600:,.0f} hours old" if newest_request else "is missing"
    message = f"Logs have stopped arriving: the newest request {age}."
    return [Alert(f"stale since {newest_request}", message, [])]
