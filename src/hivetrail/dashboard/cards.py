"""A card is one titled table, with its cells ready to show."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from hivetrail.dashboard.figures import ratio
from hivetrail.dashboard.privacy import masked
from hivetrail.dashboard.queries import LIST_ROWS, Row
from hivetrail.dashboard.words import Words

_DERIVED: dict[str, Callable[[Row], float | None]] = {
    "bounce_rate": lambda row: ratio(row["bounces"], row["visits"]),
    "time_on_page": lambda row: ratio(row["seconds_spent"], row["timed_views"]),
    "exit_rate": lambda row: ratio(row["pv"] - row["timed_views"], row["pv"]),
    "return_on_cost": lambda row: ratio(row["revenue"], row["cost"]),
}
_SHARES = ("bounce_rate", "exit_rate", "rate_from_first", "rate_from_previous", "share")
_TEXTS = ("label", "next_page", "referrer", "category")


def formatted(figure: str, value: float | None, words: Words) -> str:
    if value is None:
        return "–"
    if figure in _SHARES:
        return f"{value:.1%}"
    if figure in ("visit_length", "time_on_page"):
        minutes, seconds = divmod(round(value), 60)
        wording: str = words("minutes" if minutes else "seconds")
        return wording.format(minutes=minutes, seconds=seconds)
    if figure == "bytes":
        power = min((len(str(int(value))) - 1) // 3, 4)
        return f"{value / 1000**power:,.{power and 1}f} {('B', 'kB', 'MB', 'GB', 'TB')[power]}"
    is_fractional = figure in ("pages_per_visitor", "revenue", "cost", "return_on_cost")
    return f"{value:,.2f}" if is_fractional else f"{value:,}"


@dataclass(frozen=True)
class Cell:
    text: str
    number: float | None = None
    is_text: bool = False
    hint: str | None = None


@dataclass(frozen=True)
class Line:
    cells: list[Cell]
    bar: float
    is_rest: bool


@dataclass(frozen=True)
class Card:
    name: str
    title: str
    columns: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    chart: str | None = None
    is_wide: bool = False
    ignores_filter: bool = False


class Cards:
    def __init__(self, words: Words) -> None:
        self._words = words

    def table(
        self,
        name: str,
        rows: list[Row],
        columns: str,
        label: Callable[[str], str] = masked,
        **options: Any,
    ) -> Card:
        """`columns` names the figures after the label. The first number gets a bar."""
        names = ["label", *columns.split()]
        leading = next(column for column in names if column not in _TEXTS)
        listed = [row for row in rows if row.get("place", 0) <= LIST_ROWS]
        largest = max((row[leading] or 0 for row in listed), default=0)
        total = sum(row[leading] or 0 for row in rows)
        lines = []
        for row in rows:
            row = row | {"share": ratio(row[leading], total)}
            is_rest = row.get("place", 0) > LIST_ROWS
            cells = [self._cell(name, column, row, label) for column in names]
            if is_rest:
                cells[0] = Cell(self._words("rest"), is_text=True)
            lines.append(Line(cells, 0 if is_rest else ratio(row[leading], largest) or 0, is_rest))
        options.setdefault("title", self._words.card(name, "title"))
        return Card(name, columns=names, lines=lines, **options)

    def _cell(self, card: str, column: str, row: Row, label: Callable[[str], str]) -> Cell:
        if column not in _TEXTS:
            number = row[column] if column in row else _DERIVED[column](row)
            return Cell(formatted(column, number, self._words), number)
        if row[column] is None:
            return Cell("", is_text=True)
        show = self._words.value if column == "category" else label if column == "label" else masked
        hint = self._words.outcome(row[column]) if card == "lines" else None
        return Cell(show(row[column]), is_text=True, hint=hint)
