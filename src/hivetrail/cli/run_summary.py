"""What a finished build holds, in a few lines."""

from typing import Any

from hivetrail.build.contents import read_contents
from hivetrail.build.doubts import doubts
from hivetrail.build.proxies import hiding_proxy
from hivetrail.cli.output import table_text
from hivetrail.dashboard.words import Words
from hivetrail.engines.interface import Engine
from hivetrail.settings.schema import Settings
from hivetrail.site.catalog import Catalog
from hivetrail.terminal import counted, say

_TOP_PAGES = """
    select host, page, sum(pv) as pv, min(host) over () != max(host) over () as has_hosts
    from mart_pages_daily group by host, page order by pv desc, page, host limit 5
"""


def _rows(engine: Engine, hql: str) -> list[tuple[Any, ...]]:
    return list(engine.query(hql).rows)


def describe_days(days: list[str]) -> str:
    return days[0] if len(days) == 1 else f"{days[0]} to {days[-1]} ({len(days):,} days with lines)"


def describe_outcomes(outcomes: dict[str, int]) -> str:
    rows = [*outcomes.items(), ("total", sum(outcomes.values()))]
    return table_text(["Where the lines went", "lines"], rows, 70)


def summarize(engine: Engine, catalog: Catalog, settings: Settings) -> str:
    facts = read_contents(catalog)
    days = facts["days"]
    point_out_unmatched(engine, settings)
    if not days:
        return "The site has no requests."
    for doubt in doubts(engine, settings, facts["outcomes"]):
        say(doubt)

    [(uv, pv, visits)] = _rows(
        engine,
        "select coalesce(sum(new_visitors), 0), sum(pv), sum(visits) from mart_traffic_daily",
    )
    lines = [
        f"{describe_days(days)}, time zone {settings.timezone}",
        f"{counted(pv or 0, 'page view')} (PV), {counted(uv, 'visitor')} (UV), "
        + counted(visits or 0, "visit"),
    ]
    if pv:
        [(proven,)] = _rows(engine, "select count(*) from visits where is_proven")
        lines.append(
            f"Of those visits: {proven:,} proven, by a browser that loaded a page whole, and "
            f"{visits - proven:,} only presumed."
        )
        if settings.goals:
            lines.append(_describe_conversions(engine, settings, visits))
        top = [
            (((has_hosts and host) or "") + page, views)
            for host, page, views, has_hosts in _rows(engine, _TOP_PAGES)
        ]
        lines += ["", table_text(["Top pages", "views"], top, 70)]
    if proxy := hiding_proxy(lambda hql: engine.query(hql).records(), settings, days[0], days[-1]):
        lines += ["", Words("en")("hidden_visitors").format(proxy=proxy)]
    return "\n".join([*lines, "", describe_outcomes(facts["outcomes"])])


def _describe_conversions(engine: Engine, settings: Settings, visits: int) -> str:
    [(conversions, converted, revenue, orders)] = _rows(
        engine,
        "select sum(conversions), sum(converted_visits), sum(revenue), sum(orders)"
        " from mart_sources_daily",
    )
    money = Words("en", settings.currency).money
    text = f"{counted(conversions, 'conversion')}, in {converted / visits:.1%} of visits"
    return text + (
        f"; revenue {money(revenue)}, or {money(revenue / orders)} an order." if orders else "."
    )


def point_out_unmatched(engine: Engine, settings: Settings) -> None:
    if not settings.goals and not settings.funnels:
        return
    matched = _rows(engine, "select distinct goal, funnel, step from int_visit_matches")
    for name, goal in settings.goals.items():
        if (name, None, None) not in matched:
            say(f"The goal {name} ({', '.join(goal.match)}) matches nothing in any visit.")
    for name, steps in settings.funnels.items():
        for step, patterns in enumerate(steps, 1):
            if (None, name, step) not in matched:
                what = f"Step {step} of the funnel {name} ({', '.join(patterns)})"
                say(f"{what} matches nothing in any visit.")
