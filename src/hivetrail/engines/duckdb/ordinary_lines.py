"""Parses the ordinary lines of a block with Arrow, so that Python sees only their distinct values.

tests/engines/test_ordinary_lines.py holds the result to that of the parser alone.
"""

from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from hivetrail_parser.batch import Fields, Parser
from hivetrail_parser.formats import MAX_LINE_BYTES
from hivetrail_parser.groups import Group, Numbering
from hivetrail_parser.record import Unreadable
from hivetrail_parser.text import decode

# A combined line with an IPv4 or IPv6 client and no escapes, and perhaps a forwarded-for field.
# That has no p, where a field that says `prefetch` has.
_ORDINARY = (
    r"^(?:[0-9.]{7,15}|[0-9a-f]{1,4}(?::[0-9a-f]{1,4}){7}) - - "
    r"\[\d\d/\w\w\w/\d{4}:\d\d:\d\d:[0-5]\d [+-]\d{4}\] "
    r'"[^"\\]*" \d\d\d (?:\d{1,18}|-) "[^"\\]*" "[^"\\]+"(?: "[^"\\p]*")?\r?$'
)
# Such a line is cut at its quotes into these parts.
_HEAD, _REQUEST, _ANSWER, _REFERRER, _AGENT, _FORWARDED = 0, 1, 2, 3, 5, 7
_TIME_START, _TIME_END, _CLIENT_END = -28, -2, -34  # in the head, from its end


class Columns(NamedTuple):
    """Rows of load_batch."""

    arrays: dict[str, pa.Array]
    groups: list[Group]


class ArrowNumbering(Numbering):
    def distinct(self, column: Any) -> tuple[list[Any], Any]:
        encoded = pc.dictionary_encode(column)
        return encoded.dictionary.to_pylist(), encoded.indices

    def distinct_rows(self, *columns: Any) -> tuple[list[Any], Any]:
        encoded = [None if column is None else self.distinct(column) for column in columns]
        combined = pa.scalar(0, pa.int64())
        for values, codes in filter(None, encoded):
            combined = pc.add_checked(pc.multiply_checked(combined, len(values)), codes)
        rows = pc.dictionary_encode(combined)
        rest, parts = rows.dictionary, []
        for column in reversed(encoded):
            if column is None:
                parts.append([None] * len(rest))
                continue
            values, before = column[0], pc.divide(rest, len(column[0]))
            places = pc.subtract(rest, pc.multiply(before, len(values)))
            parts.append(list(map(values.__getitem__, places.to_pylist())))
            rest = before
        return list(zip(*reversed(parts))), rows.indices

    def look_up(self, table: list[int], codes: Any) -> Any:
        return pa.array(table, pa.int32()).take(codes)


def split_block(
    parser: Parser, block: bytes, first_line: int
) -> tuple[Columns | None, list[str], list[int]]:
    """The rows of the ordinary lines, then the other lines and their numbers."""
    text = pa.scalar(block if block.isascii() else decode(block).encode())
    lines = pc.split_pattern(text, "\n").values
    is_ordinary = pc.and_(
        pc.match_substring_regex(lines, _ORDINARY),
        pc.less(pc.binary_length(lines), MAX_LINE_BYTES // 4),
    )
    columns = None
    while columns is None and is_ordinary.true_count:
        places = pc.indices_nonzero(is_ordinary).cast(pa.int64())
        ordinary = lines if len(places) == len(lines) else lines.take(places)
        try:
            columns = _columns(parser, ordinary, pc.add(places, first_line))
        except _BadTimes as bad:
            is_ordinary = pc.replace_with_mask(is_ordinary, is_ordinary, bad.has_good_time)
    others = pc.indices_nonzero(pc.invert(is_ordinary)).cast(pa.int64())
    texts = lines.take(others).view(pa.string()).to_pylist()
    return columns, texts, pc.add(others, first_line).to_pylist()


class _BadTimes(Exception):
    def __init__(self, has_good_time: pa.Array) -> None:
        self.has_good_time = has_good_time


def _columns(parser: Parser, lines: pa.Array, numbers: pa.Array) -> Columns:
    parts = pc.split_pattern(lines, '"')
    starts = parts.offsets[:-1]

    def part(place: int, of: pa.Array = starts) -> pa.Array:
        return parts.values.take(pc.add(of, place))

    def text(column: pa.Array) -> pa.Array:
        return column.view(pa.string())

    head, answer = part(_HEAD), part(_ANSWER)
    arrays = _times(parser, pc.binary_slice(head, _TIME_START, _TIME_END))
    size = text(pc.binary_slice(answer, 5, -1))
    arrays["bytes"] = pc.if_else(pc.equal(size, "-"), "0", size).cast(pa.int64())
    arrays["line_number"] = numbers

    clients = text(pc.binary_slice(head, 0, _CLIENT_END))
    has_forwarded = pc.greater(pc.list_value_length(parts), _FORWARDED)
    if has_forwarded.true_count:
        forwarded = text(part(_FORWARDED, pc.if_else(has_forwarded, starts, None)))
        clients = pc.coalesce(pc.binary_join_element_wise(forwarded, clients, ", "), clients)
    fields = Fields(
        client=clients,
        request=text(part(_REQUEST)),
        status=text(pc.binary_slice(answer, 1, 4)),
        referrer=text(part(_REFERRER)),
        agent=text(part(_AGENT)),
    )
    return Columns(arrays, parser.classify(fields, ArrowNumbering()))


def _times(parser: Parser, logged: pa.Array) -> dict[str, pa.Array]:
    """Python reads each minute, and the seconds are added to it."""

    def read(minute: bytes) -> tuple[Any, ...]:
        try:
            return parser.formats.clock.read(minute.decode())
        except Unreadable:  # such as 31 February
            return (None,) * 4

    minutes, codes = ArrowNumbering().distinct(pc.binary_replace_slice(logged, 18, 20, "00"))
    days, shown, epochs, _ = (pa.array(values) for values in zip(*map(read, minutes)))
    if days.null_count:
        raise _BadTimes(days.is_valid().take(codes))
    seconds = pc.binary_slice(logged, 18, 20).view(pa.string()).cast(pa.int64())
    starts = pc.floor_temporal(shown.cast(pa.timestamp("us")), unit="minute").take(codes)
    return {
        "dt": days.dictionary_encode().take(codes),
        "requested_at": pc.add(starts, seconds.cast(pa.duration("s"))),
        "epoch_ms": pc.add(epochs.take(codes), pc.multiply(seconds, 1000)),
        "has_time": pa.repeat(True, len(codes)),
    }
