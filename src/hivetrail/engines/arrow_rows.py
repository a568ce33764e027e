"""Turns rows of Python values into Arrow's batches, with the types that Hive gave them."""

import re
from collections.abc import Iterator
from itertools import islice

import pyarrow as pa

from hivetrail.engines.interface import Result

BATCH_ROWS = 50_000
_TYPES = {
    **{"boolean": pa.bool_(), "tinyint": pa.int8(), "smallint": pa.int16(), "int": pa.int32()},
    **{"bigint": pa.int64(), "float": pa.float32(), "double": pa.float64(), "date": pa.date32()},
    **{"timestamp": pa.timestamp("us"), "binary": pa.binary()},
}


def _arrow_type(name: str) -> pa.DataType:
    """Hive sends arrays, maps and structs as text."""
    if decimal := re.fullmatch(r"decimal\((\d+),(\d+)\)", name):
        return pa.decimal128(int(decimal[1]), int(decimal[2]))
    return _TYPES.get(name, pa.string())


def batches_of(result: Result) -> pa.RecordBatchReader:
    """A column whose type is not known holds text."""
    types = map(_arrow_type, result.types or ["string"] * len(result.columns))
    schema, left = pa.schema(zip(result.columns, types)), iter(result.rows)

    def batches() -> Iterator[pa.RecordBatch]:
        while some := list(islice(left, BATCH_ROWS)):
            yield pa.record_batch(list(map(pa.array, zip(*some), schema.types)), schema)

    return pa.RecordBatchReader.from_batches(schema, batches())
