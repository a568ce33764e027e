"""The generated log in other forms, each with a few junk lines."""

import json
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from examples.shop import world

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


# Of recent sites' lines, about half are assets, over a third are bots' and 3% are page views.
CRAWLED_LINES_PER_LINE = 8
_CRAWLERS = ("GPTBot/1.2", "bingbot/2.0", "AhrefsBot/7.0", "ClaudeBot/1.0", "Amazonbot/0.1")


def rewritten(log: Path, form: str) -> tuple[Path, Counter[str]]:
    """The copy, and what it adds to the generator's `lines` and `bot_lines`."""
    copy, added = log.with_name(f"{form}-{log.name}"), Counter[str]()
    with log.open() as lines, copy.open("w") as output:
        for number, line in enumerate(lines, 1):
            found = _LINE.fullmatch(line)
            if form == "distinct":  # no two lines share a URL or an agent
                output.write(line.replace(" /", f" /{number}/", 1)[:-2] + f' x{number}"\n')
            elif found and form == "crawled":
                assets, bots = _assets(line), _crawling(number, found[2])
                output.writelines([line, *assets, *bots])
                added.update(lines=len(assets) + len(bots), bot_lines=len(bots))
            elif found:
                output.write(FORMS[form](*found.groups()) + "\n")
            if number % JUNK_EVERY == 0:
                added["lines"] += output.write("\\x16\\x03\\x01 junk\n") > 0
    return copy, added


def _assets(line: str) -> list[str]:
    """A theme's many files, beside a person's stylesheet."""
    style = f"GET {world.STYLES[0]} "
    copies = range(50 if style in line else 0)
    return [line.replace(style, f"GET /theme/{n}.js?ver=6.{n} ") for n in copies]


def _crawling(number: int, time: str) -> list[str]:
    """One in three is for a URL that never comes again."""
    paths = (f"/tag/{number % 5000}/", f"/wp-content/{number % 700}.jpg", f"/?filter={number}")
    return [
        f'192.0.2.{number % 200} - - [{time}] "GET {path} HTTP/1.1" 200 {9000 + number % 999} "-" '
        f'"Mozilla/5.0 (compatible; {_CRAWLERS[number % 5]})"\n'
        for path in paths
    ]
