"""Describes a format's ordinary lines, for an engine that can cut up many of them at once.

It only saves time. A line that does not fit, or for which a step raises Unreadable, is read alone.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

COMMON_TIME = r"[0-3][0-9]/[A-Za-z]{3}/[0-9]{4}:[0-9]{2}:[0-9]{2}:[0-5][0-9] [+-][0-9]{4}"
SIZE = "[0-9]{1,18}|-"


class Step(NamedTuple):
    inputs: Sequence[int | str]  # values of the line by their place, or other steps by name
    read: Callable[..., Any] | None = None  # None takes the one input as it is


class Layout(NamedTuple):
    lead: str
    # Each value's pattern, and the text after it. That text's first occurrence ends the value.
    # Only the last value may hold a double quote.
    values: list[tuple[str, str]]
    steps: dict[str, Step]  # which give, among others, each field of a Record and of its Extra

    @property
    def pattern(self) -> str:
        parts = (f"(?:{pattern}){re.escape(text)}" for pattern, text in self.values)
        return f"^{re.escape(self.lead)}{''.join(parts)}$"

    @property
    def with_groups(self) -> str:
        parts = (f"({pattern}){re.escape(text)}" for pattern, text in self.values)
        return re.escape(self.lead) + "".join(parts)


def plain(but: str = "") -> str:
    """A pattern for one printable ASCII character other than a quote, a backslash or these."""
    return rf"[^\x00-\x1f\x7f-\xff\x22\\{re.escape(but)}]"
