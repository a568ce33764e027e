"""Knows the people who were erased, by keyed hashes, and takes them out of lines."""

import re
from hashlib import blake2b
from typing import Any

from .addresses import parse_address
from .memo import Memo
from .options import Options
from .record import Record
from .visitors import COLUMNS, Visitors

ADDRESS = re.compile(
    r"(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}(?!\d|\.\d)"
    r"|(?<![\w:])[0-9a-fA-F]{0,4}(?::[0-9a-fA-F]{0,4}){2,7}(?![\w.])"
)
_WORD = re.compile(r"[\w.@+\\-]+")


def key_of(salt: str, kind: str, value: str) -> str:
    text = f"{kind} {value}".encode("utf-8", "surrogatepass")
    return blake2b(text, key=salt.encode(), digest_size=12).hexdigest()


class Erasures:
    """`options.erasures` has the site's `salt`, and in `until` the last moment erased for each key.

    `visitor_settings` has each value of `visitor` under which a visitor was erased.
    """

    def __init__(self, options: Options) -> None:
        self._salt: str = options.erasures["salt"]
        self._until: dict[str, int] = options.erasures["until"]
        self._visitors = [
            Visitors(options.replace(visitor=setting, geoip_database=None))
            for setting in options.erasures["visitor_settings"] or ["ip"]
        ]
        self._until_of = Memo(self._look_up)
        self._until_of_sender = Memo(self._look_up_sender)

    def _look_up(self, name: tuple[str, str | None]) -> int:
        kind, value = name
        if kind == "ip" and value and (address := parse_address(value)):
            value = (address.text or "").lower()
        return self._until.get(key_of(self._salt, kind, value), -1) if value else -1

    def _look_up_sender(self, sender: tuple[Any, ...]) -> int:
        client, user, agent, cookies = sender
        names: list[tuple[str, str | None]] = []
        for visitors in self._visitors:
            described = visitors.describe((client, user, agent, visitors.cookie_value(cookies)))
            who = dict(zip(COLUMNS, described))
            names += [("ip", who["ip"]), ("user", who["remote_user"])]
            names.append(("visitor", who["account_id"] or who["client_id"]))
        return max(map(self._until_of.__getitem__, names))

    def sent(self, record: Record, epoch_ms: int) -> bool:
        """Whether an erased person made this request."""
        cookies = record.extra and record.extra.cookie
        return epoch_ms <= self._until_of_sender[record.client, record.user, record.agent, cookies]

    def are_named_in(self, line: str) -> bool:
        """For a line that cannot be read, and so has no known sender or date."""
        words = _WORD.findall(line)
        names = [("ip", text) for text in (*ADDRESS.findall(line), *words)]
        return any(self._until_of[name] >= 0 for name in (*names, *(("user", w) for w in words)))

    def without_addresses(self, line: str, epoch_ms: int) -> str:
        """Someone else's request may name an erased address too."""
        return ADDRESS.sub(
            lambda found: "0.0.0.0" if epoch_ms <= self._until_of["ip", found[0]] else found[0],
            line,
        )
