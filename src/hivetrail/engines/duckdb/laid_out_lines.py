"""Cuts up the lines that fit a format's Layout."""

import re
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from hivetrail_parser.batch import Parser
from hivetrail_parser.formats import NOT_ORDINARY
from hivetrail_parser.formats.layouts import Layout
from hivetrail_parser.record import Extra, Record, Unreadable

from hivetrail.engines.duckdb.columns import (
    COMMON_TIME,
    SIZE,
    ArrowNumbering,
    Coded,
    Columns,
    SomeUnreadable,
    common_sizes,
    common_times,
)

# The same or more, in a form that RE2 takes.
_NOT_ORDINARY = (
    "^(?: |" + re.sub(r"\{1,\d+\}", "+", NOT_ORDINARY.pattern).replace(r"\ufeff?", "") + ")"
)
_UNREADABLE = object()


def fit(layout: Layout, lines: pa.Array) -> pa.Array:
    fitting = pc.match_substring_regex(lines, layout.pattern)
    if not fitting.true_count:
        return fitting
    is_odd = pc.or_(pc.match_substring_regex(lines, _NOT_ORDINARY), pc.ends_with(lines, " "))
    # That is how nginx parts the values of several upstreams.
    return pc.and_not(fitting, pc.or_(is_odd, pc.match_substring(lines, " : ")))


def cut_laid_out(layout: Layout, parser: Parser, lines: pa.Array) -> Columns:
    fields, size = _Fields(layout, lines), len(lines)
    names = {*Record._fields, *Extra._fields} & layout.steps.keys()
    arrays: dict[str, pa.Array] = {}
    if times := fields.if_all_like("time", rf"\[?{COMMON_TIME}"):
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

    def __missing__(self, name: str) -> Any:
        step = self._steps[name]
        inputs = [self[source] for source in step.inputs]
        self[name] = _applied(step.read, inputs, self._size) if step.read else inputs[0]
        return self[name]

    def if_all_like(self, name: str, pattern: str) -> pa.Array | None:
        """The one value that a field is made from, if it has this form in every line."""
        inputs = self._steps[name].inputs
        if (
            len(inputs) != 1
            or pc.match_substring_regex(self[inputs[0]], f"^{pattern}$").false_count
        ):
            return None
        return self[inputs[0]]


def _values(layout: Layout, lines: pa.Array) -> list[pa.Array]:
    rest, values = pc.binary_replace_slice(lines, 0, len(layout.lead), ""), []
    for _, text in layout.values:
        value = rest
        if text:
            halves = pc.split_pattern(rest, text, max_splits=1)
            value, rest = pc.list_element(halves, 0), pc.list_element(halves, 1)
        values.append(value.view(pa.string()))
    return values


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
