"""HAProxy's HTTP log (`option httplog`). Its times are local and carry no offset."""

import re

from ..record import Record, Unreadable
from . import fields

_START = re.compile(r"(\S+):\d+ \[([^\]]*)\] \S+ \S+ (?:-?\d+/){4}\+?(-?\d+) ", re.ASCII)
# Captured headers stand in braces without their names, so they cannot be told apart.
_REST = re.compile(
    r'(-?\d+) \+?(\d+) (\S+) \S+ \S{4} \S+ \S+ (?:\{[^}]*\} ){0,2}"([^"]*)(?:"|$)', re.ASCII
)
_ENCODED = re.compile(r"#(?=[0-9A-F]{2})")


def read(line: str) -> Record:
    start = _START.match(line)
    rest = start and _REST.match(line, start.end())
    if start is None or rest is None:
        raise Unreadable("cut_off", start.end() if start else 0)
    # A byte that HAProxy will not print is # and two hex digits.
    request = _ENCODED.sub("%", rest[4])
    found = {"ip": start[1], "time": start[2], "response_ms": start[3], "request": request}
    found |= {"status": "-" if rest[1] == "-1" else rest[1], "bytes": rest[2], "cookie": rest[3]}
    return fields.build(found, len(line))
