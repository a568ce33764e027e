"""Turns columns of logged fields into rows. Python sees only their distinct values."""

from collections.abc import Callable
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from hivetrail_parser.batch import Parser
from hivetrail_parser.groups import Group, Numbering
from hivetrail_parser.record import Unreadable


class Columns(NamedTuple):
    """Rows of load_batch."""

    arrays: dict[str, pa.Array]
    groups: list[Group]


class Coded(NamedTuple):
    """A column in which line i has `values[codes[i]]`."""

    values: list[Any]
    codes: pa.Array


class SomeUnreadable(Exception):
    def __init__(self, is_readable: pa.Array) -> None:
        self.is_readable = is_readable


class ArrowNumbering(Numbering):
    def distinct(self, column: Any) -> tuple[list[Any], Any]:
        if isinstance(column, Coded):
            return column
        encoded = pc.dictionary_encode(column)
        return encoded.dictionary.to_pylist(), encoded.indices

    def distinct_rows(self, *columns: Any) -> tuple[list[Any], Any]:
        encoded = [None if column is None else self.distinct(column) for column in columns]
        rows = None
        for values, codes in filter(None, encoded):
            if rows is None:
                rows = codes
            elif len(values) > 1:  # numbered afresh each time, or the product could overflow
                pairs = pc.add(pc.multiply(rows.cast(pa.int64()), len(values)), codes)
                rows = pc.dictionary_encode(pairs).indices
        count = pc.max(rows).as_py() + 1
        examples = pc.index_in(pa.arange(0, count).cast(pa.int32()), rows)
        parts = (
            map(column[0].__getitem__, column[1].take(examples).to_pylist())
            if column
            else [None] * count
            for column in encoded
        )
        return list(zip(*parts)), rows

    def look_up(self, table: list[int], codes: Any) -> Any:
        return pa.array(table, pa.int32()).take(codes)

    def mapped(self, read: Callable[[Any], Any], numbered: tuple[list[Any], Any]) -> Coded:
        values, places = Numbering().distinct(map(read, numbered[0]))
        return Coded(values, self.look_up(places, numbered[1]))


def common_sizes(logged: pa.Array) -> dict[str, pa.Array]:
    return {"bytes": pc.if_else(pc.equal(logged, "-"), "0", logged).cast(pa.int64())}


def common_times(parser: Parser, logged: pa.Array) -> dict[str, pa.Array]:
    """Python reads each minute, and the seconds are added to it."""

    def read(minute: bytes) -> tuple[Any, ...]:
        try:
            return parser.formats.clock.read(minute.decode())
        except Unreadable:  # such as 31 February
            return (None,) * 4

    minutes, codes = ArrowNumbering().distinct(pc.binary_replace_slice(logged, 18, 20, "00"))
    days, shown, epochs, _ = (pa.array(values) for values in zip(*map(read, minutes)))
    if days.null_count:
        raise SomeUnreadable(days.is_valid().take(codes))
    seconds = pc.binary_slice(logged, 18, 20).view(pa.string()).cast(pa.int64())
    starts = pc.floor_temporal(shown.cast(pa.timestamp("us")), unit="minute").take(codes)
    return {
        "dt": days.dictionary_encode().take(codes),
        "requested_at": pc.add(starts, seconds.cast(pa.duration("s"))),
        "epoch_ms": pc.add(epochs.take(codes), pc.multiply(seconds, 1000)),
        "has_time": pa.repeat(True, len(codes)),
    }
