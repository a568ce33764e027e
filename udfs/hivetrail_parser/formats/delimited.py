"""CSV and TSV, with a header or with columns named in `log_format`. A row is one line."""

import csv
import re
from collections.abc import Callable, Collection

from ..record import Record, Unreadable
from . import fields

_DELIMITERS = ",\t;|"
_YEAR = re.compile(r"\d{4}")
_MAX_HEADER_LENGTH = 4096


def _split(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        return [cell.strip() for cell in line.split(delimiter)]
    try:
        row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        row = line.split(delimiter) if delimiter == "\t" else []  # TSV is rarely quoted
    return [cell.strip() for cell in row]


class Table:
    def __init__(self, names: list[str], delimiters: str, wanted: Collection[str]) -> None:
        while names and not names[-1]:
            names = names[:-1]
        self._width = len(names)
        self._delimiters = delimiters
        self.fields = fields.plan(names, wanted)

    def read(self, line: str) -> Record:
        for delimiter in self._delimiters:
            cells = _split(line, delimiter)
            if len(cells) >= self._width and not any(cells[self._width :]):
                return fields.build(fields.gather(self.fields, cells), len(line))
        raise Unreadable("wrong_field_count", 1)


def declared(columns: str, wanted: Collection[str]) -> Callable[[str], Record]:
    names = [name.strip() for name in columns.split(",")]
    for name in names:
        if name not in ("", "-", "_") and not fields.plan([name], wanted):
            raise ValueError(
                f"{name!r} is not a column; use - to skip one, or " + ", ".join(fields.FIELDS)
            )
    table = Table([name or "-" for name in names], _DELIMITERS, wanted)
    if not fields.is_enough(table.fields):
        raise ValueError("the columns must include a date or time, and a url")
    return table.read


def could_be_header(line: str) -> bool:
    """Every row has a year in it, so this passes over nearly all of them cheaply."""
    return len(line) < _MAX_HEADER_LENGTH and not _YEAR.search(line)


def from_header(line: str, wanted: Collection[str] = ()) -> Callable[[str], Record] | None:
    if could_be_header(line):
        for delimiter in _DELIMITERS:
            table = Table(_split(line, delimiter), delimiter, wanted)
            if fields.is_enough(table.fields):
                return table.read
    return None
