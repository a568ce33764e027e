"""One choice of days and visits. Every card takes its period, comparison and names from here."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from hivetrail.build.proxies import hiding_proxy
from hivetrail.build.reading import Built
from hivetrail.dashboard import figures, filters
from hivetrail.dashboard.alerts import why_not_judged
from hivetrail.dashboard.cards import Change, change_of, formatted
from hivetrail.dashboard.catalogue import own_dimensions
from hivetrail.dashboard.coverage import Coverage
from hivetrail.dashboard.names import Names, masked
from hivetrail.dashboard.queries import Asker, Queries, Row
from hivetrail.dashboard.selection import Choice, Period, choose_period, earlier_period
from hivetrail.dashboard.words import Words
from hivetrail.errors import ChoiceError, HivetrailError
from hivetrail.settings.notes import Note
from hivetrail.settings.schema import Settings


@dataclass(frozen=True)
class Total:
    name: str
    value: float | None
    text: str
    change: Change | None


class View:
    def __init__(self, ask: Asker, built: Built, choice: Choice) -> None:
        self.ask, self.built, self.choice = ask, built, choice
        self.settings = settings = built.settings()
        self.words = Words(choice.language or settings.report_language, settings.currency)
        self.names = Names(self.words)
        self.dimensions = filters.values_of_visit(own_dimensions(settings))
        self.attribution_model = choice.attribution_model or settings.attribution_model
        self.coverage = Coverage(ask)
        self.days = self.coverage.views
        self.period = period = self.coverage.cut_short(
            choose_period(choice, self.days, date.today())
        )
        self._has_hosts = len(ask("hosts", first=period.first, last=period.last)) > 1
        self.now = self.queries(period)
        earlier = earlier_period(choice, period)
        self.comparison = found = self.coverage.comparison(period, earlier) if earlier else None
        # The queries of the days that are compared: those of this period, and of the earlier one.
        self.compared: tuple[Queries, Queries] | None = None
        if found:
            now = self.now if found.now == period else self.queries(found.now)
            self.compared = now, self.queries(found.before)

    def queries(self, period: Period) -> Queries:
        choice, segments = self.choice, self.settings.segments
        chosen = [
            *choice.filters,
            *([filters.Filter("segment", choice.segment)] if choice.segment else []),
        ]
        parts = [
            filters.condition(chosen, self.dimensions, segments, period.first, period.last),
            _checked(choice.where, self.settings),
        ]
        return Queries(
            self.ask,
            period,
            " and ".join(filter(None, parts)),
            segments=segments,
            has_hosts=self._has_hosts,
            dimensions=self.dimensions,
            model=self.attribution_model,
        )

    @property
    def is_filtered(self) -> bool:
        return bool(self.choice.filters or self.choice.segment or self.choice.where)

    @property
    def hosts(self) -> str:
        return masked(", ".join(self.names.shown("host", host) for host in self.settings.hosts))

    @property
    def comparison_in_words(self) -> str:
        words, found, until = self.words, self.comparison, self.period.until
        parts = [words("not_compared")] if self.choice.compare != "none" else []
        if found:
            parts = [words("compared").format(first=found.before.first, last=found.before.last)]
            if found.days_left_out:
                parts.append(words("days_left_out").format(days=found.days_left_out))
        if until:
            parts.append(words("unfinished").format(moment=f"{until:%Y-%m-%d %H:%M}"))
        return " ".join(parts)

    @cached_property
    def totals(self) -> dict[str, Total]:
        """The headline figures that apply to this site."""
        shown, has_goals = self._headline(self.now), bool(self.settings.goals)
        now, before = map(self._headline, self.compared) if self.compared else ({}, {})
        applies = {
            **dict.fromkeys(("conversions", "conversion_rate"), has_goals),
            **dict.fromkeys(("revenue", "avg_order_value"), self.settings.has_revenue),
            "cost_per_conversion": shown["cost_per_conversion"] is not None,
        }
        return {
            name: Total(
                name,
                value,
                formatted(name, value, self.words),
                change_of(name, now.get(name), before.get(name), self.words),
            )
            for name, value in shown.items()
            if applies.get(name, True)
        }

    def _headline(self, ask: Queries) -> Row:
        views = ask("view_totals", salt=None)
        if views[0]["expired_views"]:  # their addresses are hashes, so the others must be too
            views = ask("view_totals", salt=self.built.address_salt())
        return figures.headline(views, ask("visit_totals"), self.cost(ask))

    def cost(self, ask: Queries) -> float | None:
        """Of all campaigns. It cannot be split by a filter."""
        is_known = self.settings.goals and not self.is_filtered
        return (is_known and sum(row["cost"] or 0 for row in ask("quality"))) or None

    @property
    def unjudged(self) -> list[Row]:
        """How many of the period's days were not checked for anomalies, for each reason."""
        counts = Counter(why_not_judged(self.ask, self.period.first, self.period.last).values())
        return [{"reason": reason, "days": days} for reason, days in sorted(counts.items())]

    @property
    def anomalies(self) -> list[tuple[date, str]]:
        """They are about all traffic, so a filtered view has none."""
        found = []
        for row in [] if self.is_filtered else self.now("anomalies"):
            figure = self.words.figure(row["metric"], "name")
            if row["channel"]:
                channel = self.names.shown("channel", row["channel"])
                figure = self.words("of_channel").format(figure=figure, channel=channel)
            text = self.words(row["direction"]).format(figure=figure)
            found.append((date.fromisoformat(row["dt"]), text))
        return found

    @cached_property
    def _notes(self) -> tuple[list[Note], str | None]:
        try:
            return self.built.notes(), None
        except HivetrailError as error:  # the figures do not depend on them
            return [], str(error)

    @property
    def notes(self) -> list[Note]:
        return [
            note for note in self._notes[0] if self.period.first <= note.day <= self.period.last
        ]

    @property
    def problem_with_notes(self) -> str | None:
        return self._notes[1]

    @cached_property
    def proxy(self) -> str | None:
        days = self.period.first, self.period.last

        def find() -> list[Row]:
            return [{"proxy": hiding_proxy(self.ask.rows, self.settings, *days)}]

        proxy: str | None = self.ask.remembered(("proxy", days), find)[0]["proxy"]
        return proxy


def _checked(where: str | None, settings: Settings) -> str | None:
    if where is None:
        return None
    from hivetrail.settings.segments import checked_condition

    try:
        return f"({checked_condition(where, tuple(settings.dimensions))})"
    except ValueError as error:
        raise ChoiceError(f"--where is wrong: {str(error).rstrip('.')}.") from None
