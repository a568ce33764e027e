"""Prints query results, the same for both engines."""

import csv
import json
import sys
from collections.abc import Sequence
from itertools import islice
from typing import Any

from rich.cells import cell_len, set_cell_size

from hivetrail.engines.interface import Result, plain
from hivetrail.terminal import inert, inert_json, not_a_formula, say, show

TABLE_ROWS = 10_000


def _text(value: Any, null: str) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return null if value is None else inert(str(value))


def table_text(
    header: Sequence[str], rows: Sequence[Sequence[Any]], limit: int | None = None
) -> str:
    """Aligned columns, numbers to the right. With a limit, cells are for reading, not copying."""

    def cell(value: Any) -> str:
        text = f"{value:,}" if limit and type(value) is int else _text(value, "NULL")
        text = text.replace("\n", "\\n").replace("\t", "\\t")
        return f"{set_cell_size(text, limit - 1)}…" if limit and cell_len(text) > limit else text

    columns = []
    for index, name in enumerate(header):
        values = [plain(row[index]) for row in rows]
        texts = [name, *map(cell, values)]
        width = max(map(cell_len, texts))
        texts.insert(1, "-" * width)
        is_numeric = any(type(value) in (int, float) for value in values)
        pads = [" " * (width - cell_len(text)) for text in texts]
        columns.append([pad + t if is_numeric else t + pad for t, pad in zip(texts, pads)])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns))


def print_table(result: Result) -> None:
    rows = list(islice(result.rows, TABLE_ROWS + 1))
    show(table_text(result.columns, rows[:TABLE_ROWS]))
    if len(rows) > TABLE_ROWS:
        say(f"Only the first {TABLE_ROWS:,} rows are shown; --format csv or json gives them all.")


def print_csv(result: Result) -> None:
    def cell(value: Any) -> str:
        return _text(not_a_formula(value) if isinstance(value, str) else plain(value), "")

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(cell, result.columns))
    writer.writerows(map(cell, row) for row in result.rows)


def json_text(value: Any, indent: int | None = None) -> str:
    return inert_json(json.dumps(value, ensure_ascii=False, indent=indent))


def print_json(result: Result) -> None:
    keys = [json_text(name) for name in result.columns]
    separator = "["
    for row in result.rows:
        pairs = (f"{key}: {json_text(plain(value))}" for key, value in zip(keys, row, strict=True))
        sys.stdout.write(f"{separator}{{{', '.join(pairs)}}}")
        separator = ",\n "
    print("[]" if separator == "[" else "]")


PRINTERS = {"table": print_table, "csv": print_csv, "json": print_json}
