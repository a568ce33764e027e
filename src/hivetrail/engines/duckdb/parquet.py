"""Hands the parser's batches to DuckDB as Parquet, without taking them apart into rows."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hivetrail_parser.batch import Batch
from hivetrail_parser.files import RawFile, Rows

_ARROW_TYPES = {"bigint": "int64", "int": "int32", "boolean": "bool", "double": "float64"}


@dataclass(frozen=True)
class ParquetOutput:
    columns: dict[str, str]  # the Hive type of each

    def write(self, file: RawFile, batches: Iterable[Batch], path: Path) -> None:
        import pyarrow as pa
        from pyarrow import parquet

        schema = self._table(pa, Rows([], [])).schema
        with parquet.ParquetWriter(
            path, schema, compression="none", write_statistics=False, store_schema=False
        ) as writer:
            for batch in batches:
                for rows in file.rows(batch):
                    writer.write_table(self._table(pa, rows))

    def _table(self, pa: Any, rows: Rows) -> Any:
        found = {"line_number": pa.array(rows.line_numbers, pa.int64())}
        for group in rows.groups:
            codes = pa.array(group.codes, pa.int32())
            for name, values in zip(group.names, zip(*group.values)):
                found[name] = self._array(pa, name, values).take(codes)
        for name in self.columns.keys() - found.keys():
            found[name] = pa.nulls(len(rows.line_numbers), self._array(pa, name, ()).type)
        return pa.table({name: found[name] for name in self.columns})

    def _array(self, pa: Any, name: str, values: tuple[Any, ...]) -> Any:
        if self.columns[name] == "string":
            return pa.array(values, pa.string()).dictionary_encode()
        if self.columns[name] == "timestamp":
            return pa.array(values, pa.string()).cast(pa.timestamp("us"))
        return pa.array(values, pa.type_for_alias(_ARROW_TYPES[self.columns[name]]))
