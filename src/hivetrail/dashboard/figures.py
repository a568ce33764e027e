"""Shapes query results into the report's headline figures, chart series and funnels."""

from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

from hivetrail.dashboard.queries import Row
from hivetrail.dashboard.selection import Period


def ratio(part: float | None, whole: float | None) -> float | None:
    return part / whole if whole and part is not None else None


def headline(views: list[Row], visits: list[Row], period: Period, *, is_current: bool) -> Row:
    seen: Row = next((row for row in views if row["is_current"] == is_current), defaultdict(int))
    begun = [row for row in visits if (row["dt"] >= str(period.first)) == is_current]
    count, bounces, seconds, conversions = (
        sum(row[name] for row in begun)
        for name in ("visits", "bounces", "seconds_spent", "conversions")
    )
    return {
        **{name: seen[name] for name in ("pv", "uv", "ips")},
        "visits": count,
        "bounce_rate": ratio(bounces, count),
        "visit_length": ratio(seconds, count),
        "pages_per_visitor": ratio(seen["pv"], seen["uv"]),
        "conversions": conversions,
    }


def _bucket(day: date, hour: int, grain: str) -> str:
    if grain == "hour":
        return f"{day} {hour:02}:00"
    return str(day - timedelta(day.weekday() if grain == "week" else 0))[
        : 7 if grain == "month" else 10
    ]


def trend(views: list[Row], visits: list[Row], period: Period) -> list[Row]:
    """Every bucket of the period, with zeros where nothing happened."""
    days = (period.first + timedelta(n) for n in range(period.days))
    hours = range(24 if period.grain == "hour" else 1)
    buckets = dict.fromkeys(_bucket(day, hour, period.grain) for day in days for hour in hours)
    begun: Counter[str] = Counter()
    for row in visits:
        if (day := date.fromisoformat(row["dt"])) >= period.first:
            begun[_bucket(day, row["hour_of_day"], period.grain)] += row["visits"]
    seen = {row["bucket_name"]: row for row in views}
    return [
        {"label": name, "visits": begun[name]}
        | {figure: seen[name][figure] if name in seen else 0 for figure in ("pv", "uv")}
        for name in buckets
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


def funnel_steps(rows: list[Row], steps: list[list[str]]) -> list[Row]:
    """`rows` count the visits of one funnel by how far they got and where they went back."""
    reached = [
        sum(row["visits"] for row in rows if row["steps_reached"] > index)
        for index in range(len(steps))
    ]
    return [
        {
            "label": f"{step}. {', '.join(patterns)}",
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
