"""Which cards the report has, and the data behind its charts."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from hivetrail.dashboard import figures
from hivetrail.dashboard.cards import Card, Cards
from hivetrail.dashboard.privacy import masked
from hivetrail.dashboard.queries import Queries, Row
from hivetrail.dashboard.selection import Period
from hivetrail.dashboard.words import Words
from hivetrail.settings.schema import Settings

SHOWN_FUNNELS = 20
_BUBBLES = 15


@dataclass(frozen=True)
class Content:
    current: Row
    previous: Row
    heat: list[list[int]]
    sections: dict[str, list[Card]]
    charts: dict[str, Any]
    more_funnels: int


class Builder:
    def __init__(self, ask: Queries, period: Period, settings: Settings, words: Words) -> None:
        self._ask, self._period, self._settings, self._words = ask, period, settings, words
        self._cards = Cards(words)
        self._charts: dict[str, Any] = {}
        self._lists: dict[str, list[Row]] = defaultdict(list)
        for row in ask("breakdowns"):
            self._lists[row["list_name"]].append(row)

    def content(self) -> Content:
        ask, period = self._ask, self._period
        views, visits = ask("view_totals"), ask("visit_totals")
        trend = figures.trend(ask("trend"), visits, period)
        heat = figures.heat_map(ask("hours"))
        self._charts |= {"trend": trend, "heat": heat}
        title = self._words(f"by_{period.grain}")
        # The chart has every bucket. Centuries of them would only swell the table.
        card = self._cards.table("trend", trend[-400:], "pv uv visits", title=title)
        return Content(
            figures.headline(views, visits, period, is_current=True),
            figures.headline(views, visits, period, is_current=False),
            heat,
            {
                "overview": [replace(card, chart="trend", is_wide=True)],
                "sources": self._sources(),
                "pages": self._pages(),
                "audience": self._audience(),
                "conversions": self._conversions(),
                "accounting": self._accounting(),
            },
            self._charts,
            max(len(self._settings.funnels) - SHOWN_FUNNELS, 0),
        )

    def _visits_by(self, name: str, label: Any = masked, rows: list[Row] | None = None) -> Card:
        columns = "visits " if name == "depth" else "visits bounce_rate "
        columns += "conversions" if self._settings.goals else "share"
        return self._cards.table(name, self._lists[name] if rows is None else rows, columns, label)

    def _named(self, text: str) -> str:
        """Our own placeholders are translated, and strangers' names are not."""
        return self._words.value(text) if text in ("(direct)", "(unknown)") else masked(text)

    def _sources(self) -> list[Card]:
        quality = self._ask("quality")
        if not self._settings.goals and not any(row["cost"] for row in quality):
            quality = []
        self._charts["quality"] = [
            row | {"label": self._named(row["label"])} for row in quality[:_BUBBLES]
        ]
        return [
            self._visits_by("channel", self._words.value),
            self._visits_by("source", self._named),
            *(self._visits_by(name) for name in ("campaign", "keyword", "assistant")),
            self._cards.table(
                "quality",
                quality,
                "visits conversions revenue cost return_on_cost",
                self._named,
                chart="quality",
                is_wide=True,
                ignores_filter=True,
            ),
        ]

    def _pages(self) -> list[Card]:
        ask, table, page = self._ask, self._cards.table, masked
        self._charts["flow"] = figures.flow(
            ask("flow"), lambda name: page(name) if name else self._words("rest")
        )
        chart = "flow" if self._charts["flow"]["links"] else None
        problems = "pv left_before_content returned_from_content"
        return [
            table("pages", ask("pages"), "pv uv time_on_page exit_rate", page, is_wide=True),
            self._visits_by("entry_page", page),
            table("exit_page", self._lists["exit_page"], "visits share", page),
            table(
                "transitions",
                ask("transitions"),
                "next_page transitions",
                page,
                chart=chart,
                is_wide=True,
            ),
            table("navigation", ask("navigation"), problems, page),
            table("downloads", ask("downloads"), "downloads bytes", page, ignores_filter=True),
            table(
                "broken_links",
                ask("broken_links"),
                "referrer requests",
                page,
                is_wide=True,
                ignores_filter=True,
            ),
        ]

    def _audience(self) -> list[Card]:
        self._lists["depth"].sort(key=lambda row: int(row["label"].rstrip("+")))
        segments = self._ask("segments") if self._settings.segments else []
        return [
            *(self._visits_by(name, self._words.value) for name in ("visitor_type", "device")),
            *(
                self._visits_by(name, self._named)
                for name in ("browser", "os", "depth", "country", "city")
            ),
            self._visits_by("segments", rows=segments),
        ]

    def _conversions(self) -> list[Card]:
        table, settings = self._cards.table, self._settings
        entered = self._ask("funnels") if settings.funnels else []
        columns = "visits rate_from_first rate_from_previous dropped went_back"
        funnels = [
            table(
                "funnel",
                figures.funnel_steps([row for row in entered if row["funnel"] == name], steps),
                columns,
                title=self._words("funnel").format(name=masked(name)),
                is_wide=True,
            )
            for name, steps in list(settings.funnels.items())[:SHOWN_FUNNELS]
        ]
        goals = self._ask("goals") if settings.goals else []
        return [
            *(funnels or [table("funnel", [], columns)]),
            table("goals", goals, "conversions uv revenue"),
        ]

    def _accounting(self) -> list[Card]:
        ask, table, value = self._ask, self._cards.table, self._words.value
        cards = [
            table("senders", ask("senders"), "requests share", value),
            table("crawlers", ask("crawlers"), "category requests bytes"),
            table("lines", ask("lines"), "line_count share", value),
        ]
        return [replace(card, ignores_filter=True) for card in cards]
