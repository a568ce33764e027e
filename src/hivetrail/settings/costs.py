"""A site's costs.csv: what each source and campaign cost, by day."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from pathlib import Path

from hivetrail_parser.clock import MONTHS

from hivetrail.errors import HivetrailError
from hivetrail.settings.sheets import read_sheet

_NAMES = {
    "day": ("date", "dt", "日期"),
    "source": ("utm_source", "来源"),
    "campaign": ("utm_campaign", "campaign_name", "活动"),
    "cost": ("spend", "amount", "amount_spent", "costs", "费用", "花费"),
}
_TOTAL = re.compile(r"(?:grand |sub)?totals?\b|sum\b|合计|总计", re.IGNORECASE)
_TOTAL_ALONE = re.compile(rf"(?:{_TOTAL.pattern})(?: ?[:：(].*)?", re.IGNORECASE)  # not Total Tea
_ROUNDING = Decimal("0.01")
_TIME_OF_DAY = re.compile(r"[T ]\d\d?:\d\d.*")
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
    above: dict[str, str] = {}
    for line, row in rows:
        if "day" not in row:  # a merged cell is saved in its first row only
            row.update({name: above[name] for name in ("day", "source") if name in above} | row)
        if missing := [name for name in ("day", "source") if name not in row]:
            raise HivetrailError(
                f"Line {line} of {path} has no {missing[0]}; fill it in, or unmerge its cells."
            )
        above = row
    days = _column(path, rows, "day", _dates, "write days as YYYY-MM-DD")
    costs = _column(path, rows, "cost", _amounts, "write costs as 1234.50")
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


def _column(
    path: Path,
    rows: list[tuple[int, dict[str, str]]],
    name: str,
    readings_of: Callable[[str], dict[str, str]],
    cure: str,
) -> list[str]:
    """Reads a column by the one convention that fits all its cells. 01/02/2025 alone fits two."""
    readings = [readings_of(unicodedata.normalize("NFKC", row[name])) for _, row in rows]
    conventions = set(readings[0]) if readings else set()
    for (line, row), reading in zip(rows, readings, strict=True):
        conventions &= set(reading)
        if not conventions:
            raise HivetrailError(f"Line {line} of {path} has the {name} {row[name]!r}; {cure}.")
    for (line, row), reading in zip(rows, readings, strict=True):
        if len({reading[convention] for convention in conventions}) > 1:
            raise HivetrailError(
                f"Line {line} of {path} has the {name} {row[name]!r}, which can be read in two "
                f"ways; {cure}."
            )
    return [reading[min(conventions)] for reading in readings]


def _dates(text: str) -> dict[str, str]:
    """The date if the day comes first, and if the month does."""
    text = _TIME_OF_DAY.sub("", text)
    words = re.findall(r"[a-z]{3,}", text.lower())
    month = next((MONTHS[word[:3]] for word in words if word[:3] in MONTHS), None)
    numbers = re.findall(r"\d+", text, re.ASCII)
    if len(numbers) == 1 and len(numbers[0]) == 8:
        numbers = [numbers[0][:4], numbers[0][4:6], numbers[0][6:]]
    if month and len(numbers) == 2:
        day, year = sorted(numbers, key=len)
        orders = [(year, str(month), day)] * 2
    elif len(numbers) != 3 or month:
        return {}
    elif len(numbers[0]) == 4:
        orders = [(numbers[0], numbers[1], numbers[2])] * 2
    else:
        day_first = (numbers[2], numbers[1], numbers[0])
        orders = [day_first, day_first if "." in text else (numbers[2], numbers[0], numbers[1])]
    readings = {}
    for convention, parts in zip(("day first", "month first"), orders, strict=True):
        layout = "%Y %m %d" if len(parts[0]) == 4 else "%y %m %d"
        with suppress(ValueError):
            readings[convention] = datetime.strptime(" ".join(parts), layout).date().isoformat()
    return readings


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
