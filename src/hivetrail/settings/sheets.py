"""Reads a table that a spreadsheet saved: any delimiter, a title above it, empty rows."""

import csv
import io
import re
from contextlib import suppress
from pathlib import Path

from hivetrail.errors import HivetrailError
from hivetrail.settings.text_files import read_text

HEADER_ROWS = 20
MAX_ROWS = 100_000
_END = "\ue000"  # put after the text, to see whether it becomes a row or part of a cell
# What a spreadsheet writes for a narrow column or a failed formula is no comment.
_COMMENT = re.compile(r"#(?!#*$|[A-Z/0]+[!?]$|N/A$)")

Row = tuple[int, list[str]]  # the line that it starts on, and its cells


def _key(cell: str) -> str:
    """`Cost (EUR)` is `cost`."""
    return re.sub(r"[\W_]+", "_", re.sub(r"[(（\[].*", "", cell).lower()).strip("_")


def read_sheet(
    path: Path, names: dict[str, tuple[str, ...]], required: tuple[str, ...], free_text: str = ""
) -> list[tuple[int, dict[str, str]]]:
    """Each row's line number and cells. `names` gives the other headings that a column may have.

    If the column `free_text` is the last, its cells may hold the delimiter without quotes.
    """
    text = read_text(path).replace("\0", "").rstrip("\x1a")
    if not text.strip():
        return []
    known = {alias: name for name, aliases in names.items() for alias in (name, *aliases)}
    for delimiter in ",;\t|":
        rows, open_quote = _rows(text, delimiter)
        for index, (_, heading) in enumerate(rows[:HEADER_ROWS]):
            columns = [known.get(_key(cell)) for cell in heading]
            if set(required) <= set(columns):
                if line := _swallowing(rows[index + 1 :], delimiter) or open_quote:
                    raise HivetrailError(
                        f'Line {line} of {path} opens a quote (") and does not close it; close it, '
                        "or remove it."
                    )
                body = rows[index + 1 :]
                if columns[-1] == free_text:
                    body = [(n, _joined(cells, len(columns), delimiter)) for n, cells in body]
                return _records(path, heading, columns, body)
    raise HivetrailError(f"{path} has no header row; it needs the columns {', '.join(names)}.")


def fill_merged_cells(
    path: Path, rows: list[tuple[int, dict[str, str]]], names: tuple[str, ...]
) -> None:
    """A merged cell is saved in its first row only. So a row that lacks the first of these columns
    takes what it lacks of them from the row above."""
    above: dict[str, str] = {}
    for line, row in rows:
        if names[0] not in row:
            row.update({name: above[name] for name in names if name in above} | row)
        if missing := [name for name in names if name not in row]:
            raise HivetrailError(
                f"Line {line} of {path} has no {missing[0]}; fill it in, or unmerge its cells."
            )
        above = row


def _joined(cells: list[str], width: int, delimiter: str) -> list[str]:
    return [*cells[: width - 1], f"{delimiter} ".join(filter(None, cells[width - 1 :]))]


def _rows(text: str, delimiter: str) -> tuple[list[Row], int | None]:
    """Also the line of a row that opens a quote which is never closed."""
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    start = 1
    with suppress(csv.Error):  # a cell of over 128 kB
        for cells in reader:
            if cells == [_END]:
                return rows, None
            if any(_END in cell for cell in cells):
                break
            rows.append((start, [cell.strip() for cell in cells]))
            start = reader.line_num + 1
    return rows, start


def _swallowing(rows: list[Row], delimiter: str) -> int | None:
    """The line of a cell that holds later rows, because a stray quote in one of them closed it."""
    for line, cells in rows:
        if any("\n" in cell and cell.count(delimiter) >= len(cells) - 1 for cell in cells):
            return line
    return None


def _records(
    path: Path, heading: list[str], columns: list[str | None], rows: list[Row]
) -> list[tuple[int, dict[str, str]]]:
    if len(rows) > MAX_ROWS:
        raise HivetrailError(f"{path} is over the limit of {MAX_ROWS:,} rows; add some together.")
    if twice := [name for name in columns if name and columns.count(name) > 1]:
        raise HivetrailError(f"{path} has two columns that could be {twice[0]}; remove one.")
    width = max(index for index, cell in enumerate(heading) if cell) + 1
    records = []
    for line, cells in rows:
        if not any(cells) or cells == heading or _COMMENT.match(cells[0]):
            continue
        if any(cells[width:]):
            raise HivetrailError(
                f"Line {line} of {path} has more cells than the header; quote cells with commas."
            )
        records.append((line, {name: cell for name, cell in zip(columns, cells) if name and cell}))
    return records
