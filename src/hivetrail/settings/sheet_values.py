"""Reads a spreadsheet's days and numbers, which each country writes in its own way."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from hivetrail_parser.clock import MONTHS

from hivetrail.errors import HivetrailError

DAY_HEADINGS = ("date", "dt", "日期")
_TIME_OF_DAY = re.compile(r"[T ]\d\d?:\d\d.*")


def read_days(path: Path, rows: list[tuple[int, dict[str, str]]]) -> list[str]:
    return read_column(path, rows, "day", _dates, "write days as YYYY-MM-DD")


def read_column(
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
