"""Cards for other programs: as JSON, which docs/data.md describes, and as CSV."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from hivetrail.dashboard.cards import Card, Change, Line
from hivetrail.dashboard.selection import Period
from hivetrail.dashboard.view import Total, View
from hivetrail.dashboard.words import Words
from hivetrail.terminal import not_a_formula

SCHEMA_VERSION = 1


def as_json(view: View, totals: Iterable[Total], cards: list[Card]) -> dict[str, Any]:
    compared = view.comparison
    return {
        "schema_version": SCHEMA_VERSION,
        "timezone": view.settings.timezone,
        "currency": view.settings.currency,
        "period": _period(view.period),
        "compared": compared
        and _period(compared.before) | {"days_left_out": compared.days_left_out},
        "filters": [one._asdict() for one in view.choice.filters],
        "totals": {one.name: {"value": one.value, "change": _change(one.change)} for one in totals},
        "cards": [
            {
                "card": card.kind.name,
                "title": card.title,
                "follows_filters": not card.kind.ignores_filter,
                "rows": [_row(card, line) for line in card.lines],
            }
            for card in cards
        ],
        "notes": [{"day": str(note.day), "note": note.text} for note in view.notes],
    }


def _period(period: Period) -> dict[str, Any]:
    until = period.until and str(period.until)
    return {"from": str(period.first), "to": str(period.last), "until": until}


def _change(change: Change | None) -> dict[str, Any] | None:
    if change is None:
        return None
    return {"now": change.now, "before": change.before, "amount": change.amount}


def _row(card: Card, line: Line) -> dict[str, Any]:
    first, *others = line.cells
    return {
        "key": first.value,
        "name": first.whole_text or first.text,
        "is_rest": line.is_rest,
        "figures": {column: cell.value for column, cell in zip(card.columns[1:], others)},
        "change": _change(line.change),
    }


def as_csv(cards: list[Card], words: Words) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([cards[0].label, *(words.figure(c, "name") for c in cards[0].columns[1:])])
    writer.writerows(
        [not_a_formula(c.whole_text or c.text) if c.is_text else c.value for c in line.cells]
        for card in cards
        for line in card.lines
    )
    return text.getvalue().encode(
        "utf-8-sig"
    )  # without the mark, Excel would not take it for UTF-8
