"""Shapes query results into headline figures, chart series and the rows of special cards."""

import re
from collections.abc import Callable
from datetime import date, datetime, timedelta, tzinfo
from typing import Any

from hivetrail.dashboard.queries import Row

WEEKS = [f"week_{n}" for n in range(1, 7)]
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_VISIT_SUMS = (
    "visits",
    "bounces",
    "seconds_spent",
    "conversions",
    "converted_visits",
    "revenue",
    "orders",
)


def ratio(part: float | None, whole: float | None) -> float | None:
    return part / whole if whole and part is not None else None


def headline(views: list[Row], begun: list[Row], cost: float | None) -> Row:
    [seen] = views
    count, bounces, seconds, conversions, converted, revenue, orders = (
        sum(row[name] for row in begun) for name in _VISIT_SUMS
    )
    return {
        **{name: seen[name] for name in ("pv", "uv", "ips")},
        "visits": count,
        "bounce_rate": ratio(bounces, count),
        "visit_length": ratio(seconds, count),
        "pages_per_visitor": ratio(seen["pv"], seen["uv"]),
        "conversions": conversions,
        "conversion_rate": ratio(converted, count),
        "revenue": round(revenue, 4),
        "avg_order_value": ratio(revenue, orders),
        "cost_per_conversion": ratio(cost, conversions),
    }


def causes(pairs: dict[str, tuple[float, float]], totals: tuple[float, float]) -> list[Row]:
    """The few rows that make up most of a change in the total, if that is beyond chance.

    Each pair is a figure now and before.
    """
    change = totals[0] - totals[1]
    if not change or change**2 < 4 * sum(totals):
        return []
    rows: list[Row] = [
        {"label": label, "now": now, "before": before, "difference": now - before}
        for label, (now, before) in sorted(pairs.items())
        # A row that is all of the traffic, or has no name, explains nothing.
        if (now - before) / change >= 0.1 and (now, before) != totals and label != "(unknown)"
    ]
    return sorted(rows, key=lambda row: -abs(row["difference"]))[:3]


def cohorts(rows: list[Row], last_whole_day: date) -> list[Row]:
    """One row for each week's newcomers. A later week has a figure only once it is over."""

    def is_over(row: Row, later: int) -> bool:
        sunday = date.fromisoformat(row["cohort_week"]) + timedelta(weeks=later, days=6)
        return sunday <= last_whole_day

    shares = {(row["cohort_week"], row["weeks_later"]): row["share"] for row in rows}
    return [
        {"label": row["cohort_week"], "uv": row["visitors"]}
        | {
            name: shares.get((row["cohort_week"], later), 0) if is_over(row, later) else None
            for later, name in enumerate(WEEKS, 1)
        }
        for row in rows
        if row["weeks_later"] == 0 and is_over(rows[0], 1)
    ]


def journey(latest_first: list[Row], zone: tzinfo) -> list[Row]:
    return [
        row | {"label": f"{datetime.fromtimestamp(row['epoch_second'], zone):%Y-%m-%d %H:%M:%S}"}
        for row in reversed(latest_first)
    ]


def if_eventful(hours: list[Row]) -> list[Row]:
    is_any = any(row["server_errors"] or row["p95_response_ms"] is not None for row in hours)
    return hours if is_any else []


def if_costed(rows: list[Row]) -> list[Row]:
    return rows if any(row["cost"] or row["conversions"] for row in rows) else []


def if_several(rows: list[Row]) -> list[Row]:
    return rows if len(rows) > 1 else []


def by_number(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: int(re.split(r"\D", row["label"])[0]))


def moves(rows: list[Row]) -> list[Row]:
    """The bands of the flow diagram, as a table."""
    return [
        row | {"label": row["from_page"], "next_page": row["to_page"]}
        for row in rows
        if row["to_page"] is not None
    ]


def heat_map(hours: list[Row]) -> list[list[int]]:
    """Page views by weekday, from Monday, and hour."""
    grid = [[0] * 24 for _ in range(7)]
    for row in hours:
        grid[date.fromisoformat(row["dt"]).weekday()][row["hour_of_day"]] += row["pv"]
    return grid


def hours_of_day(grid: list[list[int]]) -> list[Row]:
    """The heat map as a table. With the hours as rows it fits a phone, and a sheet of paper."""
    rows = [dict(zip(WEEKDAYS, views)) for views in zip(*grid)]
    return [
        row | {"label": f"{hour:02}:00"} for hour, row in enumerate(rows) if any(map(any, grid))
    ]


def flow(moves: list[Row], name_of: Callable[[str], str]) -> dict[str, Any]:
    """The flow diagram. A node is as tall as its visits, those that end there included."""
    nodes: dict[tuple[int, str], Row] = {}

    def node(step: int, page: str) -> Row:
        fresh = {"name": str(len(nodes)), "depth": step - 1, "text": name_of(page), "value": 0}
        return nodes.setdefault((step, page), fresh | {"isRest": not page})

    links = []
    for row in moves:
        source = node(row["step"], row["from_page"])
        source["value"] += row["visits"] if row["step"] == 1 else 0
        if row["to_page"] is not None:
            target = node(row["step"] + 1, row["to_page"])
            target["value"] += row["visits"]
            links.append(
                {"source": source["name"], "target": target["name"], "value": row["visits"]}
            )
    ordered = sorted(nodes.values(), key=lambda one: (one["isRest"], -one["value"]))
    return {"nodes": ordered, "links": links}


def funnel_steps(name: str, rows: list[Row], steps: list[list[str]]) -> list[Row]:
    """A row for each step, even of a funnel that no visit entered."""
    found = {row["step"]: row for row in rows if row["funnel"] == name}
    none = {"visits": 0, "dropped": 0, "went_back": 0}
    none_rated = none | dict.fromkeys(("rate_from_first", "rate_from_previous"))
    return [
        found.get(step, none_rated)
        | {"label": f"{step}. {', '.join(patterns)}", "filter_value": f"{name}:{step}"}
        | ({"dropped": None} if step == len(steps) else {})
        for step, patterns in enumerate(steps, 1)
    ]
