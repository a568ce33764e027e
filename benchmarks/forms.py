"""The generated log in other forms, each with a few junk lines."""

import json
import re
from collections.abc import Callable
from pathlib import Path

JUNK_EVERY = 50_000
_LINE = re.compile(r'(\S+) - - \[(.*?)\] "(.*?)" (\d+) (\d+) "(.*?)" "(.*)"\n')
_KEYS = ("remote_addr", "time_local", "request", "status", "bytes", "referer", "user_agent")

DECLARED = (
    '$remote_addr [$time_local] "$request" $status $bytes_sent $request_time "$http_referer" '
    '"$http_user_agent"'
)
FORMS: dict[str, Callable[..., str]] = {
    "proxied": '10.0.0.2 - - [{1}] "{2}" {3} {4} "{5}" "{6}" "{0}"'.format,
    "declared": '{} [{}] "{}" {} {} 0.012 "{}" "{}"'.format,
    "json": lambda *values: json.dumps(dict(zip(_KEYS, values, strict=True))),
}


def rewritten(log: Path, form: str) -> tuple[Path, int]:
    """The copy, and how many junk lines it has."""
    copy, junk = log.with_name(f"{form}-{log.name}"), 0
    with log.open() as lines, copy.open("w") as output:
        for number, line in enumerate(lines, 1):
            if form == "distinct":  # no two lines share a URL or an agent
                output.write(line.replace(" /", f" /{number}/", 1)[:-2] + f' x{number}"\n')
            elif found := _LINE.fullmatch(line):
                output.write(FORMS[form](*found.groups()) + "\n")
            if number % JUNK_EVERY == 0:
                junk += output.write("\\x16\\x03\\x01 junk\n") > 0
    return copy, junk
