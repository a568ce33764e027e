"""Reads a table that a spreadsheet saved: any delimiter, a title above it, empty rows."""

import csv
import io
import re
from pathlib import Path

from hivetrail.errors import HivetrailError
from hivetrail.settings.text_files import read_text

HEADER_ROWS = 20
MAX_ROWS = 100_000


def _key(cell: str) -> str:
    """`Cost (EUR)` is `cost`."""
    return re.sub(r"[\W_]+", "_", re.sub(r"[(（\[].*", "", cell).lower()).strip("_")


def read_sheet(
    path: Path, names: dict[str, tuple[str, ...]], required: tuple[str, ...]
) -> list[tuple[int, dict[str, str]]]:
    """Each row's line number and cells. `names` gives the other headings that a column may have."""
    text = read_text(path).replace("\0", "").rstrip("\x1a")
    if not text.strip():
        return []
    known = {alias: name for name, aliases in names.items() for alias in (name, *aliases)}
    for delimiter in ",;\t|":
        reader = csv.reader(
            io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True
        )
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error:
            continue
        for index, (_, heading) in enumerate(rows[:HEADER_ROWS]):
            columns = [known.get(_key(cell)) for cell in heading]
            if set(required) <= set(columns):
                return _records(path, heading, columns, rows[index + 1 :])
    raise HivetrailError(f"{path} has no header row; it needs the columns {', '.join(names)}.")


def _records(
    path: Path, heading: list[str], columns: list[str | None], rows: list[tuple[int, list[str]]]
) -> list[tuple[int, dict[str, str]]]:
    if len(rows) > MAX_ROWS:
        raise HivetrailError(f"{path} is over the limit of {MAX_ROWS:,} rows; add some together.")
    if twice := [name for name in columns if name and columns.count(name) > 1]:
        raise HivetrailError(f"{path} has two columns that could be {twice[0]}; remove one.")
    width = max(index for index, cell in enumerate(heading) if cell) + 1
    records = []
    for line, cells in rows:
        if not any(cells) or cells == heading or cells[0].startswith("#"):
            continue
        if any(cells[width:]):
            raise HivetrailError(
                f"Line {line} of {path} has more cells than the header; quote cells with commas."
            )
        records.append((line, {name: cell for name, cell in zip(columns, cells) if name and cell}))
    return records
