"""A site's costs.csv: what each source and campaign cost, by day."""

import re
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path

from hivetrail.errors import HivetrailError
from hivetrail.settings.sheet_values import DAY_HEADINGS, read_column, read_days
from hivetrail.settings.sheets import fill_merged_cells, read_sheet

_NAMES = {
    "day": DAY_HEADINGS,
    "source": ("utm_source", "来源"),
    "campaign": ("utm_campaign", "campaign_name", "活动"),
    "cost": ("spend", "amount", "amount_spent", "costs", "费用", "花费"),
}
_TOTAL = re.compile(r"(?:grand |sub)?totals?\b|sum\b|合计|总计", re.IGNORECASE)
_TOTAL_ALONE = re.compile(rf"(?:{_TOTAL.pattern})(?: ?[:：(].*)?", re.IGNORECASE)  # not Total Tea
_ROUNDING = Decimal("0.01")
_CURRENCY = re.compile(r"^[A-Z]{3}|[A-Z]{3}$|^[A-Z]{0,2}\$|[$€£¥₹₽₩元\s'’]")
_AMOUNTS = {
    ".": re.compile(r"-?(?:\d*|[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+)(?:\.\d*)?(?:[eE][+-]?\d\d?)?"),
    ",": re.compile(r"-?(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?(?:[eE][+-]?\d\d?)?"),
}
MAX_COST = 10**12


def read_costs(path: Path) -> list[list[str | None]]:
    """Rows for the costs seed."""
    if not path.exists():
        return []
    cells = [row for row in read_sheet(path, _NAMES, ("day", "source", "cost")) if "cost" in row[1]]
    rows = _without_totals(path, cells)
    fill_merged_cells(path, rows, ("day", "source"))
    days = read_days(path, rows)
    costs = read_column(path, rows, "cost", _amounts, "write costs as 1234.50")
    return [
        [day, row["source"], row.get("campaign"), cost]
        for day, cost, (_, row) in zip(days, costs, rows, strict=True)
    ]


def _without_totals(
    path: Path, rows: list[tuple[int, dict[str, str]]]
) -> list[tuple[int, dict[str, str]]]:
    """A row with nothing but a cost is a total only if it is the sum of the last rows above it."""
    kept: list[tuple[int, dict[str, str]]] = []
    for line, row in rows:
        label = row.get("day") or row.get("source") or row.get("campaign")
        if label is None and not _is_sum(
            row["cost"], (other["cost"] for _, other in reversed(kept))
        ):
            raise HivetrailError(
                f"Line {line} of {path} has a cost and no day; fill it in, or write Total there."
            )
        if label and not (_TOTAL.match(label) if "day" in row else _TOTAL_ALONE.fullmatch(label)):
            kept.append((line, row))
    return kept


def _is_sum(total: str, costs: Iterable[str]) -> bool:
    wanted = _amounts(total)
    sums = dict.fromkeys(wanted, Decimal(0))
    for cost in map(_amounts, costs):
        sums = {mark: so_far + Decimal(cost[mark]) for mark, so_far in sums.items() if mark in cost}
        if any(abs(so_far - Decimal(wanted[mark])) <= _ROUNDING for mark, so_far in sums.items()):
            return True
    return False


def _amounts(text: str) -> dict[str, str]:
    """The amount if the decimal mark is a point, and if it is a comma."""
    number = re.sub(r"^\((.*)\)$", r"-\1", _CURRENCY.sub("", text)).replace("−", "-").lstrip("+")
    readings = {}
    for mark, shape in _AMOUNTS.items():
        if shape.fullmatch(number) and re.match(r"-?[.,]?\d", number):
            amount = Decimal(number.replace("," if mark == "." else ".", "").replace(",", "."))
            if abs(amount) < MAX_COST:
                readings[mark] = f"{amount:.4f}"
    return readings
