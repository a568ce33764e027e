"""Hands the parser's batches to DuckDB as Parquet, without taking them apart into rows."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hivetrail_parser.batch import Batch, Group
from hivetrail_parser.files import RawFile
from hivetrail_parser.formats import Unread
from hivetrail_parser.stream import COLUMNS

_TYPES = {
    **dict.fromkeys(COLUMNS, "string"),
    **dict.fromkeys(("line_number", "epoch_ms", "bytes", "response_ms"), "int64"),
    **{"status": "int32", "has_time": "bool", "is_self_referred": "bool"},
    "requested_at": "timestamp",
}


def empty_batch_query() -> str:
    columns = (f'null::{kind} as "{name}"' for name, kind in _TYPES.items())
    return f"select {', '.join(columns)} where false"


def write_parquet(file: RawFile, batches: Iterable[Batch], path: Path) -> None:
    import pyarrow as pa
    from pyarrow import parquet

    tables = (table for batch in batches for table in _tables(pa, file, batch))
    schema = _table(pa, [], 0).schema
    with parquet.ParquetWriter(
        path, schema, compression="none", write_statistics=False, store_schema=False
    ) as writer:
        for table in tables:
            writer.write_table(table)


def _tables(pa: Any, file: RawFile, batch: Batch) -> Iterable[Any]:
    names = ["raw_file", "source_file", "outcome"]
    if size := len(batch.line_numbers):
        origin = Group(names, [(file.name, file.source_file, "request")], [0] * size)
        table = _table(pa, [origin, *batch.groups], size)
        numbers = pa.array(batch.line_numbers, pa.int64())
        yield table.set_column(COLUMNS.index("line_number"), "line_number", numbers)
    if size := len(batch.unread):
        origin = Group(names[:2], [(file.name, file.source_file)], [0] * size)
        unread = Group(Unread._fields, list(batch.unread), list(range(size)))
        yield _table(pa, [origin, unread], size)


def _table(pa: Any, groups: list[Group], size: int) -> Any:
    columns = {}
    for group in groups:
        codes = pa.array(group.codes, pa.int32())
        for name, values in zip(group.names, zip(*group.values)):
            columns[name] = _array(pa, name, values).take(codes)
    return pa.table(
        {
            name: columns[name] if name in columns else pa.nulls(size, _array(pa, name, ()).type)
            for name in COLUMNS
        }
    )


def _array(pa: Any, name: str, values: tuple[Any, ...]) -> Any:
    if _TYPES[name] == "string":
        return pa.array(values, pa.string()).dictionary_encode()
    if _TYPES[name] == "timestamp":
        return pa.array(values, pa.string()).cast(pa.timestamp("us"))
    return pa.array(values, pa.type_for_alias(_TYPES[name]))
