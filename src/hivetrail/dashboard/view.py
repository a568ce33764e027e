"""The figures, charts and cards for one choice of days and visits."""

from collections import Counter
from dataclasses import replace
from datetime import date, datetime
from functools import cached_property
from typing import Any

from hivetrail.build.reading import Built
from hivetrail.dashboard import figures, filters
from hivetrail.dashboard.address import Address
from hivetrail.dashboard.alerts import why_not_judged
from hivetrail.dashboard.cards import Card, Cards
from hivetrail.dashboard.catalogue import SUGGESTIONS, Kind, kinds_for, own_dimensions
from hivetrail.dashboard.now import Now, visitors_now
from hivetrail.dashboard.queries import LIST_ROWS, Asker, Queries, Row
from hivetrail.dashboard.selection import Choice, Period, choose_period, compared_period
from hivetrail.dashboard.suggestions import suggest_goals
from hivetrail.dashboard.words import Words
from hivetrail.errors import HivetrailError
from hivetrail.hql.syntax import literal
from hivetrail.settings.schema import Settings

SHOWN_FUNNELS = 20
COMPARED_ROWS = 2000
_BUBBLES = 15
_CAUSES = ("source", "pages", "country")
_NEEDED_FILTERS = {"neighbours": "page", "journey": "visitor_id", "properties": "event"}
_MODELS = ("first", "last", "linear")
_FOR_CAUSES = {"limit": COMPARED_ROWS, "counts_visitors": False}


class View:
    def __init__(self, ask: Asker, built: Built, choice: Choice, address: Address | None) -> None:
        """With an address it is the dashboard's, and its rows are links."""
        self._ask, self._built, self.choice, self.address = ask, built, choice, address
        self.settings = settings = built.settings()
        self.words = Words(choice.language or settings.report_language, settings.currency)
        self._kinds = kinds_for(settings)
        self.dimensions = filters.values_of_visit(own_dimensions(settings))
        model = address.get("model") if address else ""
        self.attribution_model = model if model in _MODELS else settings.attribution_model
        self.charts: dict[str, Any] = {}
        self.days = {date.fromisoformat(row["dt"]): row["pv"] for row in ask("days")}
        period = choose_period(choice, self.days, date.today())
        ends = (
            ask("log_ends", first=min(self.days), last=self._last_day(period)) if self.days else []
        )
        self.begins, self.ends = (
            datetime.fromisoformat(ends[0][name]) if ends and ends[0][name] else None
            for name in ("begins", "ends")
        )
        self.period = period.cut_at(self.ends if self._is_log_over(period) else None)
        self.compared = compared_period(choice, self.period, self.days, self.begins)
        self._has_hosts = len(ask("hosts", first=period.first, last=period.last)) > 1
        self._now = self._queries(self.period)
        self._before = self._queries(self.compared) if self.compared else None
        self._cards = Cards(self.words, address, settings)

    def _last_day(self, period: Period) -> date:
        return max((day for day in self.days if day <= period.last), default=period.last)

    def _is_log_over(self, period: Period) -> bool:
        """A line dated in the future does not show that the log goes on."""
        return not any(period.last < day <= date.today() for day in self.days)

    def _queries(self, period: Period) -> Queries:
        choice, segments = self.choice, self.settings.segments
        chosen = [
            *choice.filters,
            *([filters.Filter("segment", choice.segment)] if choice.segment else []),
        ]
        parts = [
            filters.condition(chosen, self.dimensions, segments, period.previous_day, period.last),
            _checked(choice.where, self.settings),
        ]
        condition = " and ".join(filter(None, parts))
        values = {"dimensions": self.dimensions, "model": self.attribution_model}
        return Queries(self._ask, period, condition, segments, has_hosts=self._has_hosts, **values)

    @property
    def is_filtered(self) -> bool:
        return bool(self.choice.filters or self.choice.segment or self.choice.where)

    @property
    def more_funnels(self) -> int:
        return max(len(self.settings.funnels) - SHOWN_FUNNELS, 0)

    @cached_property
    def headline(self) -> tuple[Row, Row | None]:
        """The figures of the period, and of the one that it is compared with."""
        now, *before = (
            figures.headline(self._view_totals(ask), ask("visit_totals"), self._cost(ask))
            for ask in filter(None, (self._now, self._before))
        )
        return now, before[0] if before else None

    def _cost(self, ask: Queries) -> float | None:
        """Of all campaigns. It cannot be split by a filter."""
        is_known = self.settings.goals and not self.is_filtered
        return (is_known and sum(row["cost"] or 0 for row in ask("quality"))) or None

    def _view_totals(self, ask: Queries) -> list[Row]:
        totals = ask("view_totals", salt=None)
        if totals[0]["expired_views"]:  # their addresses are hashes, so the others must be too
            return ask("view_totals", salt=literal(self._built.address_salt()))
        return totals

    @property
    def unjudged(self) -> list[Row]:
        """How many of the period's days were not checked for anomalies, for each reason."""
        counts = Counter(why_not_judged(self._ask, self.period.first, self.period.last).values())
        return [{"reason": reason, "days": days} for reason, days in sorted(counts.items())]

    def now(self) -> Now | None:
        return visitors_now(self.days, self._queries, self._cards)

    def cards(self, tab: str) -> list[Card]:
        """One that is not set up or has no rows is left out, but for that of goals."""
        kinds = [kind for kind in self._kinds if kind.tab == tab and self._applies(kind)]
        # The report takes all its lists of visits in one pass, and the dashboard those of a tab.
        together = [k for k in (kinds if self.address else self._kinds) if k.query == "breakdowns"]
        cards = [
            card for kind in kinds for card in self._cards_of(kind, [k.name for k in together])
        ]
        if tab == "overview":
            cards = [self._trend(), *cards, self._changes()]
        elif tab == "audience":
            self.charts["heat"] = figures.heat_map(self._now("hours"))
        cards = [card for card in cards if card.lines]
        if tab == "conversions" and not self.settings.goals:
            cards.insert(0, self._suggestions())
        return cards

    @cached_property
    def suggested_goals(self) -> list[Row]:
        if self.settings.goals:
            return []
        return suggest_goals(self._now("suggestions"))

    def _suggestions(self) -> Card:
        goals = self.suggested_goals
        rows = [{"label": g["pattern"], "uv": g["visitors"], "line": g["line"]} for g in goals]
        return self._cards.table(SUGGESTIONS, rows)

    def whole_list(self, name: str, search: str, limit: int) -> Card:
        kind = next(
            (kind for kind in self._kinds if kind.name == name and self._applies(kind)), None
        )
        if kind is None or kind.name == "funnel":
            raise HivetrailError(f"There is no list {name[:40]} here.")
        return self._cards_of(
            replace(kind, chart=None, is_wide=True), [name], search=search, limit=limit
        )[0]

    def _only(self, name: str) -> str | None:
        values = [f.value for f in self.choice.filters if f.name == name and not f.is_negated]
        return values[0] if len(values) == 1 else None

    def _applies(self, kind: Kind) -> bool:
        needed = _NEEDED_FILTERS.get(kind.query)
        is_possible = (self.address or not kind.is_live) and (not needed or self._only(needed))
        return bool(is_possible and kind.needs(self.settings))

    @property
    def funnel_dimension(self) -> str:
        by = self.address.get("by") if self.address else ""
        return by if by in self.dimensions else "channel"

    def _rows(self, ask: Queries, kind: Kind, lists: list[str], **values: Any) -> list[Row]:
        values |= kind.values | {
            "lists": lists,
            "page": self._only("page"),
            "event": self._only("event"),
            "by": self.funnel_dimension,
        }
        return [
            row for row in ask(kind.query, **values) if row.get("list_name", kind.name) == kind.name
        ]

    def _cards_of(self, kind: Kind, lists: list[str], **values: Any) -> list[Card]:
        rows = kind.shape(self._rows(self._now, kind, lists, **values))
        if kind.name == "funnel":
            return [
                self._cards.table(kind, figures.funnel_steps(name, rows, steps), title=name)
                for name, steps in list(self.settings.funnels.items())[:SHOWN_FUNNELS]
            ]
        if kind.name == "goals":
            visits = sum(row["visits"] for row in self._now("visit_totals"))
            rows = [row | {"visits": visits, "cost": self._cost(self._now)} for row in rows]
        elif kind.name == "flow":
            self.charts["flow"] = figures.flow(rows, self._cards.name)
            rows = figures.moves(rows)
        elif kind.chart:
            self.charts[kind.chart] = [
                row | {"label": self._cards.name(row["label"])}
                for row in rows[:_BUBBLES]
                if row["label"]
            ]
        elif kind.name == "funnel_by":
            kind = replace(kind, filter=self.funnel_dimension)
        before = None
        if (
            self.address
            and self._before
            and kind.filter
            and not (kind.is_live or "next_page" in kind.columns)
        ):
            before = self._rows(
                self._before,
                kind,
                lists,
                **values | {"limit": max(values.get("limit", 0), COMPARED_ROWS)},
            )
        return [self._cards.table(kind, rows, before, limit=values.get("limit", LIST_ROWS))]

    def _trend(self) -> Card:
        grain = self.period.grain
        rows = figures.trend(
            self._now("trend"), self._now("visit_totals"), self.period, grain, self.begins
        )
        if self._before and self.compared:
            asked = self._before("trend", grain=grain), self._before("visit_totals")
            for row, earlier in zip(rows, figures.trend(*asked, self.compared, grain, None)):
                row["compared"] = earlier["pv"]
        figures.mark_anomalies(
            rows, [] if self.is_filtered else self._now("anomalies"), grain, self.words
        )
        self.charts["trend"] = rows
        kind = Kind("trend", "overview", "pv uv visits", chart="trend", is_wide=True)
        # The chart has every bucket. Centuries of them would only swell the table.
        return replace(self._cards.table(kind, rows[-400:]), title=self.words(f"by_{grain}"))

    def _changes(self) -> Card:
        rows: list[Row] = []
        for kind in (kind for kind in self._kinds if kind.name in _CAUSES and self._before):
            now, before = (
                self._rows(ask, kind, ["source", "country"], **_FOR_CAUSES)
                for ask in (self._now, self._before or self._now)
            )
            figure = kind.columns.split()[0]
            rows += (
                row | {"filter": kind.filter, "dimension": kind.filter}
                for row in figures.causes(now, before, figure)
            )
        return self._cards.table(
            Kind("changes", "overview", "dimension difference now before", is_wide=True), rows
        )


def _checked(where: str | None, settings: Settings) -> str | None:
    from hivetrail.settings.segments import checked_condition

    if where is None:
        return None
    try:
        return f"({checked_condition(where, tuple(settings.dimensions))})"
    except ValueError as error:
        raise HivetrailError(f"--where is wrong: {str(error).rstrip('.')}.") from None
