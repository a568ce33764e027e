"""The dashboard's card for the last half hour, by the clock and whatever days are chosen."""

import time
from collections.abc import Callable, Collection
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from hivetrail.dashboard.cards import Card, Cards
from hivetrail.dashboard.catalogue import Kind
from hivetrail.dashboard.lists import Listing, top_rows
from hivetrail.dashboard.queries import Queries
from hivetrail.dashboard.selection import Period

MINUTES, ROWS = 30, 7
_LISTS = (
    Kind("now_pages", "overview", "uv pv", filter="page"),
    Kind("now_sources", "overview", "uv pv", filter="source"),
)


class Now(NamedTuple):
    visitors: int
    lists: list[Card]


def this_minute() -> int:
    return int(time.time() // 60)


def visitors_now(
    days: Collection[date], queries: Callable[[Period], Queries], cards: Cards
) -> Now | None:
    """None for a site with no lines of late."""
    today, minute = datetime.now(UTC).date(), this_minute()
    period = Period(today - timedelta(1), today + timedelta(1))  # in any time zone
    if not any(period.first <= day <= period.last for day in days):
        return None
    rows = queries(period)("now", since=(minute - MINUTES) * 60, till=(minute + 2) * 60, limit=ROWS)
    lists = (
        cards.table(kind, Listing(top_rows([r for r in rows if r["list_name"] == kind.name], ROWS)))
        for kind in _LISTS
    )
    visitors = sum(row["uv"] for row in rows if row["list_name"] == "now")
    return Now(visitors, [card for card in lists if card.lines])
