"""Writes the parser's rows as the Parquet files of load_batch.

Where a block has many requests of one day, they get a file in that day's folder. The ODS adopts
such a file as it is, and copies only the rest.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from hivetrail_parser.files import RawFile
from hivetrail_parser.text import decode
from pyarrow import parquet

from hivetrail.engines.duckdb.columns import Columns
from hivetrail.engines.duckdb.ordinary_lines import Block

FEWEST_FOR_A_FILE = 5000
_ARROW_TYPES = {"bigint": "int64", "int": "int32", "boolean": "bool", "timestamp": "timestamp[us]"}
_RISING = ("line_number", "epoch_ms", "requested_at")
_FILTERED_ON = ("request_id", "is_expired", "outcome", "source_file", *_RISING)


@dataclass(frozen=True)
class BatchFiles:
    types: dict[str, str]  # Hive's, by column

    def write(self, file: RawFile, blocks: Iterable[bytes], stem: Path) -> None:
        """Each file's name starts with that of `stem`."""
        numbers = count()
        for block in blocks:
            for columns in _parsed(file, block):
                for day, table in self._by_day(columns):
                    folder = stem.parent / f"dt={day}" if day else stem.parent
                    folder.mkdir(exist_ok=True)
                    _save(table, folder / f"{stem.name}-{next(numbers)}.parquet")

    def _by_day(self, columns: Columns) -> Iterator[tuple[str | None, pa.Table]]:
        groups = [
            (
                {n: self._array(n, values) for n, values in zip(group.names, zip(*group.values))},
                pa.array(group.codes, pa.int32()),
            )
            for group in columns.groups
        ]
        dated = (values["dt"].take(codes) for values, codes in groups if "dt" in values)
        days = columns.arrays.get("dt") or next(dated, pa.array([], pa.string()))
        counts = pc.value_counts(days).to_pylist()
        large = [entry["values"] for entry in counts if entry["counts"] >= FEWEST_FOR_A_FILE]
        for day in large:
            yield day, self._table(columns.arrays, groups, pc.equal(days, day))
        if len(large) < len(counts) or not large:
            rest = pc.invert(pc.is_in(days, pa.array(large))) if large else None
            yield None, self._table(columns.arrays, groups, rest)

    def _table(self, arrays: dict[str, Any], groups: list[Any], wanted: Any) -> pa.Table:
        def chosen(array: pa.Array) -> pa.Array:
            return array if wanted is None else array.filter(wanted)

        found = {name: chosen(array) for name, array in arrays.items()}
        for values, codes in groups:
            used = pc.dictionary_encode(chosen(codes))  # a file holds no other day's values
            for name, array in values.items():
                array = array.take(used.dictionary)
                array = array.dictionary_encode() if self.types[name] == "string" else array
                found[name] = array.take(used.indices)
        size = len(found["line_number"])
        return pa.table(
            {
                name: found[name] if name in found else pa.nulls(size, self._type(name))
                for name in self.types
            }
        )

    def _type(self, name: str) -> pa.DataType:
        return pa.type_for_alias(_ARROW_TYPES.get(self.types[name], self.types[name]))

    def _array(self, name: str, values: tuple[Any, ...]) -> pa.Array:
        if self.types[name] == "timestamp":
            return pa.array(values, pa.string()).cast(self._type(name))
        return pa.array(values, self._type(name))


def _parsed(file: RawFile, block: bytes) -> Iterator[Columns]:
    block, numbers = file.numbered(block)
    lines: list[str]
    if numbers and file.has_independent_lines:
        whole = Block(file.parser, block, numbers[0])
        for columns in whole.ordinary_rows():
            size = len(columns.arrays["line_number"])
            yield Columns(columns.arrays, [file.origin(pa.repeat(0, size)), *columns.groups])
        lines, numbers = whole.other_lines()
    else:
        lines = decode(block).split("\n")
    for rows in file.rows(file.parse_lines(lines, numbers)):
        yield Columns({"line_number": pa.array(rows.line_numbers, pa.int64())}, rows.groups)


def _save(table: pa.Table, path: Path) -> None:
    parquet.write_table(
        table,
        path,
        compression="zstd",
        use_dictionary=[name for name in table.column_names if name not in (*_RISING, "bytes")],
        column_encoding={
            **dict.fromkeys(_RISING, "DELTA_BINARY_PACKED"),
            "bytes": "BYTE_STREAM_SPLIT",
        },
        dictionary_pagesize_limit=1 << 26,
        write_statistics=list(_FILTERED_ON),
        store_schema=False,
    )
