"""Reads lines by a server's own format string, once that is split into text and variables.

Each variable takes the text up to what follows it, and is never tried again. So time is linear,
and a line that does not fit has one place where it stopped.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from ..record import Record, Unreadable
from . import fields
from .layouts import Layout, plain

# Variables whose own text may hold whatever follows them.
_SHAPES = {
    "time_local": r"\d\d/\w{3}/\d{4}:\d\d:\d\d:\d\d [+-]\d{4}",
    "time_iso8601": r"\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:?\d\d)",
    "is_args": r"\??",
    "scheme": r"[a-z]+",
}
# The same, for variables that are followed by a space and not quoted.
_BEFORE_SPACE = {
    "request": r"\S+ \S+ HTTP/\S+|\S*",
    "sent_http_content_type": r"(?:; |\S)*",
    "http_cookie": r"(?:; |\S)*",
}
_LIST = r"(?:, | : |\S)*"  # forwarded-for, and nginx's values for several upstreams
BRACKETED, EPOCH = r"\[[^\]]*\]", r"[\d.]+"  # two of Apache's times
_TO_QUOTE, _TO_TEXT = r"(?:[^\\]|\\.)*?", ".*?"
# Variables that may be followed directly by another.
_ADJOINING = {
    **dict.fromkeys(("host", "http_host", "server_name"), r"[^/\s]*"),
    **dict.fromkeys(("uri", "document_uri"), r'(?:(?! HTTP/)[^?"\\]|\\.)*'),
}


@dataclass(frozen=True)
class Variable:
    name: str  # as nginx calls it
    shape: str | None = None
    convert: Callable[[str], str] | None = None


def _pattern(variable: Variable, following: str, is_last: bool) -> str:
    if shape := variable.shape or _SHAPES.get(variable.name):
        return shape
    if not following:
        if not is_last and variable.name not in _ADJOINING:
            raise ValueError(f"nothing separates {variable.name} from the field after it")
        return ".*" if is_last else _ADJOINING[variable.name]
    if following == " ":
        return _BEFORE_SPACE.get(variable.name, _LIST)
    if following[0] == " " and variable.name in _BEFORE_SPACE:
        return _BEFORE_SPACE[variable.name]
    return _TO_QUOTE if following[0] == '"' else _TO_TEXT


def _quick_pattern(pattern: str, following: str) -> str:
    """For a line with no backslash. Where it matches, it gives what the pattern would."""
    if pattern == _LIST:
        return r"[^\s,]*(?! : )"
    return f"[^{re.escape(following[0])}]*" if pattern in (_TO_QUOTE, _TO_TEXT) else pattern


def _cut(pattern: str, following: str) -> tuple[str, str] | None:
    """As a value of a Layout, if the text that follows it is sure to end it."""
    first = following[:1]
    if pattern == BRACKETED:  # a time is read the same without its last bracket
        return rf"\[{plain(']')}*", f"]{following}"
    if pattern in (_TO_QUOTE, _TO_TEXT, ".*"):
        return f"{plain(first)}*", following
    if pattern == _LIST:
        return f"{plain(' ,')}*", following
    ends = ']"|\t,;' + " " * (pattern != _SHAPES["time_local"])
    is_time = pattern in (_SHAPES["time_local"], _SHAPES["time_iso8601"], EPOCH)
    return (pattern, following) if is_time and first in ends else None


class Template:
    def __init__(
        self, parts: list[str | Variable], unescape: Callable[[str], str], wanted: Collection[str]
    ) -> None:
        self._unescape = unescape
        self._lead = ""
        pairs: list[tuple[Variable, str]] = []
        for part in parts:
            if isinstance(part, Variable):
                pairs.append((part, ""))
            elif pairs:
                pairs[-1] = (pairs[-1][0], pairs[-1][1] + part)
            else:
                self._lead += part
        if pairs:  # lines lose their outer spaces before they get here
            self._lead = self._lead.lstrip(" ")
            pairs[-1] = (pairs[-1][0], pairs[-1][1].rstrip(" "))
        steps = [
            (_pattern(variable, text, index == len(pairs) - 1), text)
            for index, (variable, text) in enumerate(pairs)
        ]
        self._steps = [re.compile(f"({pattern}){re.escape(text)}") for pattern, text in steps]
        quick = [(_quick_pattern(pattern, text), re.escape(text)) for pattern, text in steps]
        # What a lookahead has taken is never given back, so the whole is as linear as the steps.
        self._whole = re.compile(
            re.escape(self._lead)
            + "".join(
                f"(?=(?P<v{index}>{pattern}){text})(?P=v{index}){text}"
                for index, (pattern, text) in enumerate(quick)
            )
        )
        self._converters = [(i, v.convert) for i, (v, _) in enumerate(pairs) if v.convert]
        self._fields = fields.plan([variable.name for variable, _ in pairs], wanted)
        if not fields.is_enough(self._fields):
            raise ValueError("the format must log the time and the request or its URL")
        values = list(filter(None, (_cut(*step) for step in steps)))
        is_simple = (
            len(values) == len(steps)
            and not self._converters
            and all(text.isascii() for text in (self._lead, *(text for _, text in values)))
        )
        self.layout = Layout(self._lead, values, fields.steps(self._fields)) if is_simple else None

    def read_all(self, lines: list[str]) -> list[Any]:
        """The records of the ordinary lines, and None for each that needs a closer reading."""
        match = self._whole.fullmatch
        found = ["\\" not in line and match(line) for line in lines]
        rows: list[Any] = [one.groups() for one in found if one]
        for index, convert in self._converters:
            rows = [(*row[:index], convert(row[index]), *row[index + 1 :]) for row in rows]
        records = iter(fields.build_all(self._fields, rows) if rows else ())
        return [next(records) if one else None for one in found]

    def __call__(self, line: str) -> Record:
        if not line.startswith(self._lead):
            raise Unreadable("does_not_fit_log_format", 1)
        position, values = len(self._lead), []
        for step in self._steps:
            found = step.match(line, position)
            if found is None:
                raise Unreadable("does_not_fit_log_format", position or 1)
            position = found.end()
            values.append(found[1])
        if position < len(line):
            raise Unreadable("does_not_fit_log_format", position)
        if "\\" in line:
            values = list(map(self._unescape, values))
        for index, convert in self._converters:
            values[index] = convert(values[index])
        return fields.build(fields.gather(self._fields, values), len(line))
