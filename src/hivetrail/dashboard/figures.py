"""Shapes query results into the report's headline figures, chart series and funnels."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import date, datetime, timedelta
from typing import Any

from hivetrail.dashboard.queries import Row
from hivetrail.dashboard.selection import Period
from hivetrail.dashboard.words import Words

WEEKS = [f"week_{n}" for n in range(1, 7)]
OUTCOMES = ("conversions", "converted_visits", "revenue", "orders")


def ratio(part: float | None, whole: float | None) -> float | None:
    return part / whole if whole and part is not None else None


def headline(views: list[Row], begun: list[Row], cost: float | None) -> Row:
    [seen] = views
    count, bounces, seconds, conversions, converted, revenue, orders = (
        sum(row[name] for row in begun)
        for name in ("visits", "bounces", "seconds_spent", *OUTCOMES)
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


def _bucket(day: date, hour: int, grain: str) -> str:
    if grain == "hour":
        return f"{day} {hour:02}:00"
    return str(day - timedelta(day.weekday() if grain == "week" else 0))[
        : 7 if grain == "month" else 10
    ]


def trend(
    views: list[Row], visits: list[Row], period: Period, grain: str, begins: datetime | None
) -> list[Row]:
    """Every bucket of the period: zero where nothing happened, and None outside the log."""
    days = (period.first + timedelta(n) for n in range(period.days))
    hours = range(24 if grain == "hour" else 1)
    buckets = list(dict.fromkeys(_bucket(day, hour, grain) for day in days for hour in hours))
    first = _bucket(begins.date(), begins.hour, grain) if begins else ""
    last = _bucket(period.until.date(), period.until.hour, grain) if period.until else "9"
    begun: Counter[str] = Counter()
    for row in visits:
        begun[_bucket(date.fromisoformat(row["dt"]), row["hour_of_day"], grain)] += row["visits"]
    seen = {row["bucket_name"]: row for row in views}
    rows = []
    for name in buckets:
        row = {"pv": 0, "uv": 0} | seen.get(name, {}) | {"visits": begun[name]}
        shown = {key: row[key] if first <= name <= last else None for key in ("pv", "uv", "visits")}
        rows.append({"label": name, "is_unfinished": name == last} | shown)
    return rows


def mark_anomalies(rows: list[Row], anomalies: list[Row], grain: str, words: Words) -> None:
    by_label = {row["label"]: row for row in rows}
    for anomaly in anomalies:
        row = by_label[_bucket(date.fromisoformat(anomaly["dt"]), 12, grain)]
        text = words(anomaly["direction"]).format(figure=words.figure(anomaly["metric"], "name"))
        row.setdefault("anomalies", []).append(f"{anomaly['dt']}: {text}")


def causes(now: list[Row], before: list[Row], figure: str) -> list[Row]:
    """The few rows that make up most of a change in the total, if that is beyond chance."""
    ours, theirs = (Counter({row["label"]: row[figure] for row in rows}) for rows in (now, before))
    change = ours.total() - theirs.total()
    if change**2 < 4 * (ours.total() + theirs.total()):
        return []
    rows = [
        {"label": n, "now": ours[n], "before": theirs[n], "difference": ours[n] - theirs[n]}
        for n in sorted(filter(None, ours | theirs))
    ]
    large = [row for row in rows if change and row["difference"] / change >= 0.1]
    return sorted(large, key=lambda row: -abs(row["difference"]))[:3]


def cohorts(rows: list[Row]) -> list[Row]:
    """One row for each cohort, with no figure for weeks that have not been seen."""

    def week_of(row: Row, later: int) -> date:
        return date.fromisoformat(row["cohort_week"]) + timedelta(weeks=later)

    newest = max((week_of(row, row["weeks_later"]) for row in rows), default=date.min)
    shares = {(row["cohort_week"], row["weeks_later"]): row["share"] for row in rows}
    return [
        {"label": row["cohort_week"], "uv": row["visitors"]}
        | {
            name: shares.get((row["cohort_week"], later), 0)
            if week_of(row, later) <= newest
            else None
            for later, name in enumerate(WEEKS, 1)
        }
        for row in rows
        if row["weeks_later"] == 0 and newest > week_of(rows[0], 0)
    ]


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


def funnel_steps(name: str, entered: list[Row], steps: list[list[str]]) -> list[Row]:
    """`entered` counts visits by funnel, how far they got and where they went back."""
    rows = [row for row in entered if row["funnel"] == name]
    reached = [
        sum(row["visits"] for row in rows if row["steps_reached"] > index)
        for index in range(len(steps))
    ]
    return [
        {
            "label": f"{step}. {', '.join(patterns)}",
            "filter_value": f"{name}:{step}",
            "visits": visits,
            "rate_from_first": ratio(visits, reached[0]),
            "rate_from_previous": ratio(visits, reached[step - 2]) if step > 1 else None,
            "dropped": visits - reached[step] if step < len(steps) else None,
            "went_back": sum(
                row["visits"]
                for row in rows
                if str(step) in (row["went_back_from"] or "").split(",")
            ),
        }
        for step, (patterns, visits) in enumerate(zip(steps, reached, strict=True), 1)
    ]
