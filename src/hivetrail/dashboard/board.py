"""The cards and charts of a view: for a tab of the dashboard, for the report, or by name."""

from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from hivetrail_parser.clock import find_zone

from hivetrail.dashboard import figures
from hivetrail.dashboard.address import Address
from hivetrail.dashboard.cards import Card, Cards
from hivetrail.dashboard.catalogue import SUGGESTIONS, Kind, kinds_for
from hivetrail.dashboard.definitions import newest_real_day
from hivetrail.dashboard.lists import Listing, Lists, top_rows
from hivetrail.dashboard.now import Now, visitors_now
from hivetrail.dashboard.queries import LIST_ROWS, Row
from hivetrail.dashboard.suggestions import suggest_goals
from hivetrail.dashboard.trend import Trend
from hivetrail.dashboard.view import View
from hivetrail.errors import ChoiceError

SHOWN_FUNNELS, SHOWN_STEPS, _BUBBLES = 20, 2000, 15
_CAUSES = ("source", "pages", "country")
_NEEDED_FILTERS = {"neighbours": "page", "journey": "visitor_id", "properties": "event"}
_ALWAYS_SHOWN = ("funnel_by", "suggestions")  # with no rows, they still have controls or advice


class Board:
    def __init__(self, view: View, address: Address | None, *, shows_visitors: bool = True) -> None:
        """With an address it is the dashboard's, and its rows are links."""
        self.view, self.address = view, address
        self.charts: dict[str, Any] = {}
        kinds = [k for k in kinds_for(view.settings) if shows_visitors or not k.is_personal]
        known = {kind.name for kind in kinds}
        self._kinds = {k.name: k if k.opens in known else replace(k, opens=None) for k in kinds}
        self._kinds |= {} if view.settings.goals else {SUGGESTIONS.name: SUGGESTIONS}
        self._cards = Cards(view.words, view.names, address, view.settings)
        self._lists = Lists(view.now, view.compared, view.names, self._values_for)
        self._of = address.get("of") if address else ""
        self.splits = [name for name in view.dimensions if name != "visitor_id"]
        by = address.get("by") if address else ""
        self.split = by if by in self.splits else "channel"
        self.more_funnels = max(len(view.settings.funnels) - SHOWN_FUNNELS, 0)

    def tab(self, name: str) -> list[Card]:
        """A card that is not set up or has no rows is left out."""
        kinds = [kind for kind in self._kinds.values() if kind.tab == name and self._applies(kind)]
        kinds.sort(key=lambda kind: kind is not SUGGESTIONS)
        cards = (card for kind in kinds for card in self.cards_of(kind))
        return [card for card in cards if card.lines or card.kind.name in _ALWAYS_SHOWN]

    def kind(self, name: str) -> Kind:
        if name not in self._kinds or not self._applies(self._kinds[name]):
            raise ChoiceError(f"There is no list {name[:40]} here.")
        return self._kinds[name]

    def now(self) -> Now | None:
        return visitors_now(self.view.days, self.view.queries, self._cards)

    @cached_property
    def suggested_goals(self) -> list[Row]:
        return [] if self.view.settings.goals else suggest_goals(self.view.now("suggestions"))

    def _only(self, name: str) -> str | None:
        values = [f.value for f in self.view.choice.filters if f.name == name and not f.is_negated]
        return values[0] if len(values) == 1 else None

    def _applies(self, kind: Kind) -> bool:
        needed = _NEEDED_FILTERS.get(kind.query)
        is_possible = (self.address or not kind.is_live) and (not needed or self._only(needed))
        return bool(is_possible and kind.needs(self.view.settings))

    def _values_for(self, kind: Kind) -> dict[str, Any]:
        """The report takes all its lists of visits in one pass, and the dashboard a tab's."""
        together = [
            other.name
            for other in self._kinds.values()
            if other.query == "breakdowns" and (not self.address or _pass(other) == _pass(kind))
        ]
        chosen = {name: self._only(name) for name in _NEEDED_FILTERS.values()}
        return chosen | {"lists": together, "by": self.split, "of": self._of}

    def cards_of(
        self, kind: Kind, limit: int = LIST_ROWS, search: str = "", *, compares: bool | None = None
    ) -> list[Card]:
        """Only funnels have more than one."""
        if kind.name in ("funnel", "funnel_by"):
            return self._funnels(kind, limit, search)
        if kind.name == "journey":
            return [self._journey(kind, max(limit, SHOWN_STEPS), search)]
        if rows_of := self._special_rows.get(kind.name):
            listing = Listing(self._lists.found(kind, rows_of(kind), search))
        else:
            compares = bool(self.address) if compares is None else compares
            listing = self._completed(
                kind, self._lists.listing(kind, limit, search, compares=compares)
            )
        if kind.name == "trend":
            # The chart has every point. Centuries of them would only swell the table.
            card = self._cards.table(kind, Listing(listing.rows[-max(limit, 400) :]))
            return [replace(card, title=self.view.words(f"by_{self.view.period.grain}"))]
        title = self.view.names.shown("bot_rule" if kind.name == "bot_examples" else "", self._of)
        return [self._cards.table(kind, listing, title=title)]

    def _completed(self, kind: Kind, listing: Listing) -> Listing:
        """With what a list needs from beyond its own query."""
        view, rows, total = self.view, kind.shape(listing.rows), listing.total
        if kind.name in ("goals", "segments"):  # their rates are of all visits
            visits = sum(row["visits"] for row in view.now("visit_totals"))
            of_goals = {"visits": visits, "cost": view.cost(view.now)}
            rows, total = [row | of_goals if kind.name == "goals" else row for row in rows], visits
        elif kind.name == "quality":
            named = [row for row in rows[:_BUBBLES] if row["label"]]
            self.charts["quality"] = [
                r | {"label": view.names.shown("", r["label"])} for r in named
            ]
        elif kind.name == "country":
            counted = (row for row in self._lists.fetch(kind, 0) if row["label"])
            self.charts["map"] = {row["label"]: row["visits"] for row in counted}
        elif kind.name == "bot_examples":
            signs = view.ask.rows(f"select sign, sentence from {view.built.seed('bot_signs')}")
            said = {row["sign"]: row["sentence"] for row in signs}
            rows = [
                r | {"signs": " ".join(said.get(s, s) for s in r["signs"].split(","))} for r in rows
            ]
        return replace(listing, rows=rows, total=total)

    @property
    def _special_rows(self) -> dict[str, Any]:
        """Cards whose rows are not simply those of a query."""
        return {
            **{"trend": self._trend, "changes": self._changes, "flow": self._flow},
            **{"heat": self._heat, "retention": self._retention, "suggestions": self._suggestions},
        }

    def _trend(self, _: Kind) -> list[Row]:
        view = self.view
        trend = Trend(view.now, view.period, view.coverage, view.words)
        if view.comparison:
            earlier = replace(view.comparison.before, only=None)
            trend.compare(view.queries(earlier), earlier)
        trend.mark("anomalies", view.anomalies)
        trend.mark("notes", [(note.day, note.text) for note in view.notes])
        self.charts["trend"] = trend.rows
        return trend.rows

    def _changes(self, _: Kind) -> list[Row]:
        kinds = [self._kinds[name] for name in _CAUSES if self.view.compared]
        return [
            row | {"filter": kind.filter, "dimension": kind.filter}
            for kind in kinds
            for row in figures.causes(*self._lists.movers(kind))
        ]

    def _flow(self, kind: Kind) -> list[Row]:
        moves = self._lists.fetch(kind, 0)
        self.charts["flow"] = figures.flow(moves, lambda page: self.view.names.shown("page", page))
        return figures.moves(moves)

    def _heat(self, kind: Kind) -> list[Row]:
        self.charts["heat"] = grid = figures.heat_map(self._lists.fetch(kind, 0))
        return figures.hours_of_day(grid)

    def _retention(self, kind: Kind) -> list[Row]:
        newest = newest_real_day(self.view.days, date.today())
        last = newest if self.view.coverage.is_whole(newest) else newest - timedelta(1)
        return figures.cohorts(self._lists.fetch(kind, 0), last)

    def _suggestions(self, _: Kind) -> list[Row]:
        return [
            {"label": goal["pattern"], "uv": goal["visitors"], "line": goal["line"]}
            for goal in self.suggested_goals
        ]

    def _journey(self, kind: Kind, limit: int, search: str) -> Card:
        steps = figures.journey(
            self._lists.fetch(kind, limit), find_zone(self.view.settings.timezone)
        )
        card = self._cards.table(kind, Listing(self._lists.found(kind, steps, search)))
        remark = self.view.words("latest_steps").format(count=limit)
        return replace(card, remark=remark) if len(steps) == limit else card

    def _funnels(self, kind: Kind, limit: int, search: str) -> list[Card]:
        funnels = dict(list(self.view.settings.funnels.items())[:SHOWN_FUNNELS])
        if kind.name == "funnel":
            rows = self._lists.fetch(kind, 0, longest_funnel=max(map(len, funnels.values())))
            listed = {
                name: figures.funnel_steps(name, rows, steps) for name, steps in funnels.items()
            }
        else:
            kind = replace(kind, filter=self.split)
            rows = self._lists.searched(kind, limit, search)
            listed = {
                name: top_rows([row for row in rows if row["funnel"] == name], limit)
                for name in funnels
            }
        return [self._cards.table(kind, Listing(rows), title=name) for name, rows in listed.items()]


def _pass(kind: Kind) -> str | None:
    """What changed needs the countries, so they are fetched with the overview's sources."""
    return "overview" if kind.name in _CAUSES else kind.tab
