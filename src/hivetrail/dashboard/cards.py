"""A card is one titled table, with its cells ready to show."""

from collections.abc import Callable
from dataclasses import dataclass

from hivetrail.dashboard.address import Address
from hivetrail.dashboard.catalogue import Kind
from hivetrail.dashboard.figures import WEEKS, ratio
from hivetrail.dashboard.privacy import masked
from hivetrail.dashboard.queries import LIST_ROWS, Row
from hivetrail.dashboard.words import Words
from hivetrail.settings.schema import Settings

_DERIVED: dict[str, Callable[[Row], float | None]] = {
    "bounce_rate": lambda row: ratio(row["bounces"], row["visits"]),
    "time_on_page": lambda row: ratio(row["seconds_spent"], row["timed_views"]),
    "exit_rate": lambda row: ratio(row["exits"], row["pv"]),
    "conversion_rate": lambda row: ratio(row["converted_visits"], row["visits"]),
    "avg_order_value": lambda row: ratio(row["revenue"], row["orders"]),
    "cost_per_conversion": lambda row: ratio(row["cost"], row["conversions"]),
    "return_on_cost": lambda row: ratio(row["revenue"], row["cost"]),
    "completion": lambda row: ratio(row["completed"], row["visits"]),
}
_SHARES = {
    "bounce_rate",
    "exit_rate",
    "rate_from_first",
    "rate_from_previous",
    "share",
    "completion",
    "conversion_rate",
    *WEEKS,
}
_FRACTIONS = {"pages_per_visitor", "return_on_cost", "linear"}
_MONEY = {"revenue", "cost", "avg_order_value", "cost_per_conversion"}
_TEXTS = {
    "label",
    "next_page",
    "page",
    "entry_page",
    "referrer",
    "source",
    "country",
    "funnel",
    "line",
}
# Columns and lists whose values are our own words, and so are translated.
_OURS = {
    "category",
    "bot_rule",
    "dimension",
    "channel",
    "device",
    "visitor_type",
    "senders",
    "lines",
}


def formatted(figure: str, value: float | None, words: Words) -> str:
    if value is None:
        return "–"
    if figure in _SHARES:
        return f"{value:.1%}"
    if figure in _MONEY:
        return words.money(value)
    if figure in ("visit_length", "time_on_page"):
        minutes, seconds = divmod(round(value), 60)
        wording: str = words("minutes" if minutes else "seconds")
        return wording.format(minutes=minutes, seconds=seconds)
    if figure.endswith("bytes"):
        power = min((len(str(int(value))) - 1) // 3, 4)
        return f"{value / 1000**power:,.{power and 1}f} {('B', 'kB', 'MB', 'GB', 'TB')[power]}"
    has_fraction = figure in _FRACTIONS or value != round(value)
    return f"{value:{'+' * (figure == 'difference')},.{2 * has_fraction}f}"


@dataclass(frozen=True)
class Change:
    text: str
    tone: str


def change_of(figure: str, now: float | None, before: float | None, words: Words) -> Change | None:
    if now is None or not before:
        return None
    if figure in ("bounce_rate", "conversion_rate"):
        change = round((now - before) * 100, 1)
        size = f"{abs(change):.1f} {words('points')}"
    else:
        change = round((now / before - 1) * 100, 1)
        size = f"{abs(change):,.1f}%"
    is_good = change < 0 if figure in ("bounce_rate", "cost_per_conversion") else change > 0
    arrow = "↑ " if change > 0 else "↓ " if change else ""
    return Change(arrow + size, "flat" if not change else "good" if is_good else "bad")


@dataclass(frozen=True)
class Cell:
    text: str
    number: float | None = None
    is_text: bool = False
    hint: str | None = None
    whole_text: str = ""


@dataclass(frozen=True)
class Line:
    cells: list[Cell]
    bar: float
    is_rest: bool
    link: str | None
    change: Change | None


@dataclass(frozen=True)
class Card:
    kind: Kind
    title: str
    label: str  # the heading of its first column
    columns: list[str]
    lines: list[Line]
    is_compared: bool


class Cards:
    def __init__(self, words: Words, address: Address | None, settings: Settings) -> None:
        self._words, self._address = words, address
        self._money = "revenue avg_order_value" if settings.has_revenue else ""
        self._outcome = "conversions conversion_rate money" if settings.goals else "share"

    def name(self, text: str) -> str:
        """Our own placeholders are in brackets, and are translated. Strangers' names are not."""
        text = self._words.value(text) if text[:1] == "(" else text
        return masked(text) if text else str(self._words("rest"))

    def table(
        self,
        kind: Kind,
        rows: list[Row],
        before: list[Row] | None = None,
        *,
        limit: int = LIST_ROWS,
        title: str = "",
    ) -> Card:
        """The first number gets a bar, and is what is compared with the rows `before`."""
        columns = kind.columns.replace("outcome", self._outcome).replace("money", self._money)
        has_costs = any(row.get("cost") for row in rows)
        names = [name for name in ("label", *columns.split()) if has_costs or "cost" not in name]
        leading = next(n for n in names if n not in {*_TEXTS, *_OURS, "step"})
        sizes = [abs(row[leading] or 0) for row in rows]
        listed = (size for size, row in zip(sizes, rows) if row.get("place", 0) <= limit)
        largest, total = max(listed, default=0), sum(sizes)
        earlier = {row["label"]: row[leading] for row in before or []}
        lines = []
        for row, size in zip(rows, sizes):
            row = row | {"share": ratio(size, total)}
            cells = [self._cell(kind, column, row) for column in names]
            if row.get("place", 0) > limit:
                cells[0] = Cell(self._words("rest"), is_text=True)
                lines.append(Line(cells, 0, True, None, None))
                continue
            change = change_of(leading, row[leading], earlier.get(row["label"]), self._words)
            change = change or (None if before is None else Change(self._words("new"), "good"))
            lines.append(
                Line(cells, ratio(size, largest) or 0, False, self._link(kind, row), change)
            )
        heading = (self._words.card(kind.name, "title") or kind.title).format(name=masked(title))
        label = self._words.card(kind.name, "label") or kind.title
        return Card(kind, heading, label, names, lines, before is not None)

    def _link(self, kind: Kind, row: Row) -> str | None:
        name, value = row.get("filter", kind.filter), row.get("filter_value", row["label"])
        if not (self._address and name and value) or (value[:1] == "(" and kind.is_live):
            return None
        return self._address.link_to_filter(name, value)

    def _cell(self, kind: Kind, column: str, row: Row) -> Cell:
        if column not in _TEXTS | _OURS:
            number = row[column] if column in row else _DERIVED[column](row)
            return Cell(formatted(column, number, self._words), number)
        if (value := row[column]) is None:
            return Cell("", is_text=True)
        is_ours = column in _OURS or (column == "label" and (kind.filter or kind.name) in _OURS)
        text = masked(self._words.value(value)) if is_ours else self.name(value)
        hint = self._words.outcome(value) if kind.name == "lines" else None
        return Cell(
            text,
            is_text=True,
            hint=hint,
            whole_text=text if is_ours else masked(value, len(value) * 8),
        )
