"""Cuts up the lines that fit a format's Layout."""

import re
from functools import cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from hivetrail_parser.batch import Parser
from hivetrail_parser.formats import NOT_ORDINARY
from hivetrail_parser.formats.layouts import Layout, Step
from hivetrail_parser.groups import Numbering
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
    values = _values(layout, lines)

    @cache
    def column(name: int | str) -> Any:
        return values[name] if isinstance(name, int) else worked_out(layout.steps[name])

    def worked_out(step: Step) -> Any:
        inputs = list(map(column, step.inputs))
        return _applied(step.read, inputs, len(lines)) if step.read else inputs[0]

    def as_logged(name: str, pattern: str) -> pa.Array | None:
        """The field's one value, if that has the usual form in every line."""
        inputs = layout.steps[name].inputs
        found = (
            pc.utf8_ltrim(values[int(inputs[0])], "[" * (name == "time"))
            if len(inputs) == 1
            else None
        )
        return (
            found
            if found and not pc.match_substring_regex(found, f"^{pattern}$").false_count
            else None
        )

    names = {*Record._fields, *Extra._fields} & layout.steps.keys()
    arrays: dict[str, pa.Array] = {}
    if times := as_logged("time", COMMON_TIME):
        arrays |= common_times(parser, times.view(pa.binary()))
        names.remove("time")
    else:
        _applied(parser.formats.clock.read, [column("time")], len(lines))  # only to check them
    if sizes := as_logged("size", SIZE):
        arrays |= common_sizes(sizes)
        names.remove("size")
    logged = {name: column(name) for name in names}
    if "cookie" in logged:
        logged["cookie"] = _applied(parser.cookie_value, [logged["cookie"]], len(lines))
    return Columns(arrays, parser.describe(logged, ArrowNumbering()))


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
    results = []
    for key in keys:
        try:
            results.append(read(*key))
        except Unreadable:
            results.append(_UNREADABLE)
    values, places = Numbering().distinct(results)
    codes = numbering.look_up(places, codes)
    if _UNREADABLE in values:
        raise SomeUnreadable(pc.not_equal(codes, values.index(_UNREADABLE)))
    return Coded(values, codes)
