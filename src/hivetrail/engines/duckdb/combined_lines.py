"""Cuts up the commonest lines of all, which need no layout."""

import pyarrow as pa
import pyarrow.compute as pc
from hivetrail_parser.batch import Parser

from hivetrail.engines.duckdb.columns import (
    COMMON_TIME,
    ArrowNumbering,
    Columns,
    common_sizes,
    common_times,
)

# A combined line with an IPv4 or IPv6 client and no escapes, and perhaps a forwarded-for field.
# That has no p, where a field that says `prefetch` has.
COMBINED = (
    r"^(?:[0-9.]{7,15}|[0-9a-f]{1,4}(?::[0-9a-f]{1,4}){7}) - - "
    rf"\[{COMMON_TIME}\] "
    r'"[^"\\]*" \d\d\d (?:\d{1,18}|-) "[^"\\]*" "[^"\\]+"(?: "[^"\\p]*")?\r?$'
)
# Such a line is cut at its quotes into these parts.
_HEAD, _REQUEST, _ANSWER, _REFERRER, _AGENT, _FORWARDED = 0, 1, 2, 3, 5, 7
_TIME_START, _TIME_END, _CLIENT_END = -28, -2, -34  # in the head, from its end


def cut_combined(parser: Parser, lines: pa.Array) -> Columns:
    parts = pc.split_pattern(lines, '"')
    starts = parts.offsets[:-1]

    def part(place: int, of: pa.Array = starts) -> pa.Array:
        return parts.values.take(pc.add(of, place))

    def text(column: pa.Array) -> pa.Array:
        return column.view(pa.string())

    head, answer = part(_HEAD), part(_ANSWER)
    arrays = common_times(parser, pc.binary_slice(head, _TIME_START, _TIME_END))
    arrays |= common_sizes(text(pc.binary_slice(answer, 5, -1)))

    clients = text(pc.binary_slice(head, 0, _CLIENT_END))
    has_forwarded = pc.greater(pc.list_value_length(parts), _FORWARDED)
    if has_forwarded.true_count:
        forwarded = text(part(_FORWARDED, pc.if_else(has_forwarded, starts, None)))
        clients = pc.coalesce(pc.binary_join_element_wise(forwarded, clients, ", "), clients)
    logged = {
        "client": clients,
        "request": text(part(_REQUEST)),
        "status": text(pc.binary_slice(answer, 1, 4)),
        "referrer": text(part(_REFERRER)),
        "agent": text(part(_AGENT)),
    }
    return Columns(arrays, parser.describe(logged, ArrowNumbering()))
