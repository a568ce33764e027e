"""Cuts up the lines that fit a format's Layout."""

import re
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from hivetrail_parser.batch import Parser
from hivetrail_parser.formats import NOT_ORDINARY
from hivetrail_parser.formats.layouts import COMMON_TIME, SIZE, Layout
from hivetrail_parser.record import Extra, Record, Unreadable

from hivetrail.engines.duckdb.columns import (
    ArrowNumbering,
    Coded,
    Columns,
    SomeUnreadable,
    common_sizes,
    common_times,
)

# The parser's NOT_ORDINARY in a form that RE2 takes. It may match more lines, but never fewer.
_NOT_ORDINARY = (
    "^(?: |" + re.sub(r"\{1,\d+\}", "+", NOT_ORDINARY.pattern).replace(r"\ufeff?", "") + ")"
)
_UNREADABLE = object()
_TIME_WIDTH = len("12/Mar/2025:10:00:00 +0000")
_TO_THE_END = 1 << 30


def fit(layout: Layout, lines: pa.Array) -> pa.Array:
    fitting = pc.match_substring_regex(lines, layout.pattern)
    if not fitting.true_count:
        return fitting
    is_odd = pc.or_(pc.match_substring_regex(lines, _NOT_ORDINARY), pc.ends_with(lines, " "))
    # nginx writes ` : ` between the values of several upstreams.
    return pc.and_not(fitting, pc.or_(is_odd, pc.match_substring(lines, " : ")))


def cut_laid_out(layout: Layout, parser: Parser, lines: pa.Array) -> Columns:
    fields, size = _Fields(layout, lines), len(lines)
    names = {*Record._fields, *Extra._fields} & layout.steps.keys()
    arrays: dict[str, pa.Array] = {}
    if times := fields.if_all_like("time", COMMON_TIME, rf"\[{COMMON_TIME}"):
        arrays |= common_times(parser, pc.ascii_ltrim(times, "[").view(pa.binary()))
        names.remove("time")
    else:
        _applied(parser.formats.clock.read, [fields["time"]], size)  # only to check them
    if sizes := fields.if_all_like("size", SIZE):
        arrays |= common_sizes(sizes)
        names.remove("size")
    logged = {name: fields[name] for name in names}
    return Columns(arrays, parser.describe(logged, ArrowNumbering()))


class _Fields(dict[int | str, Any]):
    """The lines' values by their place, and each step's column once it is asked for."""

    def __init__(self, layout: Layout, lines: pa.Array) -> None:
        super().__init__(enumerate(_values(layout, lines)))
        self._steps, self._size = layout.steps, len(lines)
        self._patterns: dict[int | str, str] = {n: one[0] for n, one in enumerate(layout.values)}

    def __missing__(self, name: str) -> Any:
        step = self._steps[name]
        inputs = [self[source] for source in step.inputs]
        self[name] = _applied(step.read, inputs, self._size) if step.read else inputs[0]
        return self[name]

    def if_all_like(self, name: str, *patterns: str) -> pa.Array | None:
        """The one value that a field is made from, if it has such a form in every line."""
        inputs = self._steps[name].inputs
        if len(inputs) != 1:
            return None
        values = self[inputs[0]]
        is_promised = self._patterns.get(inputs[0]) in patterns
        is_like = (
            is_promised
            or not pc.match_substring_regex(values, f"^(?:{'|'.join(patterns)})$").false_count
        )
        return values if is_like else None


def _values(layout: Layout, lines: pa.Array) -> list[pa.Array]:
    """Cuts each line at its quotes first, so that the later cuts copy only short pieces."""
    # For `1.2.3.4 [...] "GET /" 200`, the pieces' shapes are `\0 [\0] `, `\0` and ` \0`.
    shapes = "\0".join([layout.lead, *(text for _, text in layout.values)]).split('"')
    pieces = pc.split_pattern(lines, '"', max_splits=len(shapes) - 1)
    starts, values = pieces.offsets[:-1], list[pa.Array]()
    for place, shape in enumerate(shapes):
        if "\0" in shape:
            lead, *between, end = shape.split("\0")
            rest = pieces.values.take(pc.add(starts, place))
            if lead or end:
                rest = pc.binary_slice(rest, len(lead), -len(end) or _TO_THE_END)
            if between and layout.values[len(values) + len(between)][0] == COMMON_TIME:
                # It has a fixed width, and cutting there is quicker than searching.
                *between, before = between
                last = [pc.binary_slice(rest, -_TIME_WIDTH, _TO_THE_END)]
                rest = pc.binary_slice(rest, 0, -_TIME_WIDTH - len(before))
            else:
                last = []
            for text in between:
                halves = pc.split_pattern(rest, text, max_splits=1)
                values.append(pc.list_element(halves, 0))
                rest = pc.list_element(halves, 1)
            values += [rest, *last]
    return [value.view(pa.string()) for value in values]


def _applied(read: Any, inputs: list[Any], size: int) -> Coded:
    """`read` of each line's inputs, worked out once for each distinct set of them."""
    numbering = ArrowNumbering()
    if len(inputs) == 1:
        distinct, codes = numbering.distinct(inputs[0])
        keys: Any = zip(distinct)
    else:
        keys, codes = numbering.distinct_rows(*inputs) if inputs else ([()], pa.repeat(0, size))

    def result(key: tuple[Any, ...]) -> Any:
        try:
            return read(*key)
        except Unreadable:
            return _UNREADABLE

    values, codes = numbering.mapped(result, (list(keys), codes))
    if _UNREADABLE in values:
        raise SomeUnreadable(pc.not_equal(codes, values.index(_UNREADABLE)))
    return Coded(values, codes)
