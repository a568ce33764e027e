"""How a week went, in plain words."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import Any

from hivetrail_parser.clock import find_zone

from hivetrail.build.reading import Built
from hivetrail.dashboard.board import Board
from hivetrail.dashboard.cards import Card, Line, formatted
from hivetrail.dashboard.catalogue import NEW_BROKEN_LINKS
from hivetrail.dashboard.coverage import Coverage, Gap
from hivetrail.dashboard.definitions import newest_real_day, week_start
from hivetrail.dashboard.formats import as_json
from hivetrail.dashboard.queries import Asker
from hivetrail.dashboard.selection import Choice, Period
from hivetrail.dashboard.view import Total, View
from hivetrail.dashboard.writing import PAGES
from hivetrail.errors import HivetrailError

ROWS = 5
_FIGURES = ("uv", "visits", "pv", "conversions", "revenue")


@dataclass(frozen=True)
class Section:
    title: str
    sentences: list[str] = field(default_factory=list)
    lines: list[tuple[str, Line]] = field(default_factory=list)  # each with its name


def last_whole_week(ask: Asker, built: Built) -> Period | None:
    """The last week from Monday to Sunday whose end the log has passed, and whose start it has."""
    coverage, today = Coverage(ask), datetime.now(find_zone(built.settings().timezone)).date()
    # On a small site, the last days may have only bots' lines.
    reach = min(newest_real_day(coverage.views, today) + timedelta(7), today)
    newest = max((day for day in coverage.views if day <= reach), default=today)
    is_over = newest < today and not coverage.cut_short(Period(newest, newest)).until
    monday = week_start(newest + timedelta(is_over)) - timedelta(7)
    week = Period(monday, monday + timedelta(6))
    return week if min(coverage.views, default=today) <= week.first else None


class Summary:
    def __init__(self, ask: Asker, built: Built, choice: Choice, site_name: str) -> None:
        self.view = view = View(ask, built, choice)
        if view.problem_with_notes:
            raise HivetrailError(view.problem_with_notes)
        self._say, board = view.words.summary, Board(view, None)
        kinds = [*map(board.kind, ("changes", "pages", "source")), NEW_BROKEN_LINKS]
        self._cards = [card for kind in kinds for card in board.cards_of(kind, ROWS, compares=True)]
        self._gaps = list(view.coverage.gaps(replace(view.period, until=None)).values())
        self.totals = [view.totals[name] for name in _FIGURES if name in view.totals]
        self.title = self._say("title").format(
            site=view.hosts or site_name, first=view.period.first, last=view.period.last
        )
        self.opening = [*map(self._total, self.totals), view.comparison_in_words]
        changes, pages, sources, broken = self._cards
        sections = [
            Section(self._say("changes"), self._changes(changes)),
            Section(self._say("notes"), [f"{note.day}: {note.text}" for note in view.notes]),
            *(Section(self._say(c.kind.name), lines=self._lines(c)) for c in (pages, sources)),
            Section(
                self._say(broken.kind.name),
                [] if broken.lines else [self._say("none_broken")],
                self._lines(broken),
            ),
            Section(self._say("gaps"), self._gaps_in_words() or [self._say("no_gaps")]),
        ]
        self.sections = [section for section in sections if section.sentences or section.lines]

    def _total(self, total: Total) -> str:
        is_one = total.value == 1 and total.name != "revenue"
        figure = self._say(f"one_{total.name}" if is_one else total.name).format(value=total.text)
        change, comparison = total.change, self.view.comparison
        if change is None or comparison is None:
            return self._say("plain").format(figure=figure)
        if comparison.days_left_out:
            how = "paired"
        elif change.now == change.before:
            how = "same"
        else:
            how = (
                "from_none" if not change.before else "up" if change.now > change.before else "down"
            )
        now, before = (
            formatted(total.name, n, self.view.words) for n in (change.now, change.before)
        )
        percent = f"{abs(change.amount or 0):,.1f}%"
        return self._say(how).format(figure=figure, now=now, before=before, percent=percent)

    def _changes(self, card: Card) -> list[str]:
        sentences = []
        for line in card.lines:
            name, dimension, difference, now, before = line.cells
            verb = "rose" if float(difference.value or 0) > 0 else "fell"
            wording = self._say(f"{dimension.value}_{verb}")
            sentences.append(wording.format(name=name.text, now=now.text, before=before.text))
        sentences += [self._say("no_cause")] if self.view.comparison and not sentences else []
        return sentences + [f"{day}: {text}" for day, text in self.view.anomalies[-10:]]

    def _lines(self, card: Card) -> list[tuple[str, Line]]:
        """Each has its name and its first figure."""
        found = []
        for line in [line for line in card.lines if not line.is_rest][:ROWS]:
            name, *others = line.cells
            referrer = "".join(cell.text for cell in others if cell.is_text)
            origin = f" ({self._say('linked_from').format(name=referrer)})" if referrer else ""
            figure = next(cell for cell in others if not cell.is_text)
            found.append((name.text + origin, replace(line, cells=[figure])))
        return found

    def _gaps_in_words(self) -> list[str]:
        """Days on end with the same gap share a sentence."""

        def run_of(numbered: tuple[int, Gap]) -> tuple[Any, ...]:
            place, gap = numbered
            return gap.day.toordinal() - place, gap.kind, gap.hours

        sentences = []
        for (_, kind, hours), run in groupby(enumerate(self._gaps), run_of):
            days, (start, end) = [gap.day for _, gap in run], hours or (0, 0)
            sentences.append(self._say(kind).format(days=self._span(days), start=start, end=end))
        return sentences

    def _span(self, days: list[date]) -> str:
        wording: str = self.view.words("period") if len(days) > 1 else "{first}"
        return wording.format(first=days[0], last=days[-1])

    def as_text(self) -> str:
        parts = [self.title, "\n".join(filter(None, self.opening))]
        for section in self.sections:
            listed = [
                f"{name}: {line.cells[0].text}"
                + (f" ({line.change.text})" if line.change and line.change.text else "")
                for name, line in section.lines
            ]
            parts.append("\n- ".join([section.title, *section.sentences, *listed]))
        return "\n\n".join(parts)

    def as_html(self) -> str:
        return PAGES.get_template("summary.html").render(summary=self, words=self.view.words)

    def as_json(self) -> dict[str, Any]:
        gaps = [gap._asdict() | {"day": str(gap.day)} for gap in self._gaps]
        return as_json(self.view, self.totals, self._cards) | {"gaps": gaps, "text": self.as_text()}
