"""Knows the people who were erased, by keyed hashes, and takes them out of lines."""

import re
from collections.abc import Callable, Iterable, Iterator
from hashlib import blake2b
from typing import Any

from .addresses import parse_address
from .memo import Memo
from .options import Options
from .record import Record
from .text import percent_decode
from .visitors import COLUMNS, Visitors, id_of_client

MINUTE_MS = 60_000

# In a URL an address may be encoded, once or twice, and so may the character before it.
_DOT, _COLON = r"(?:\.|%(?:25)?2E)", r"(?::|%(?:25)?3A)"
_AFTER_ESCAPE = r"(?<=%[0-9A-F]{2})|(?<=%25[0-9A-F]{2})|(?<=\\x[0-9A-F]{2})"
# A look-ahead gives every reading: `%208.8.8.8` holds both 208.8.8.8 and 8.8.8.8.
_ADDRESS = re.compile(
    rf"(?:{_AFTER_ESCAPE}|(?<!\d)(?<!\d\.))(?=(\d{{1,3}}(?:{_DOT}\d{{1,3}}){{3}}(?!\d|\.\d)"
    r"|\d{1,3}(?:-\d{1,3}){3}(?!\d)))"
    rf"|(?:{_AFTER_ESCAPE}|(?<![0-9A-Z]))(?=([0-9A-F]{{0,4}}(?:{_COLON}[0-9A-F]{{0,4}}){{2,7}})(?![0-9A-Z]))",
    re.IGNORECASE | re.ASCII,
)
# Every address has one of these, which are far quicker to look for.
_CUE = re.compile(
    rf"\d(?:(?:{_DOT}|-)\d{{1,3}}){{3}}|{_COLON}{{2}}|(?:{_COLON}[0-9A-F]{{1,4}}){{7}}",
    re.IGNORECASE,
)
_WORD = re.compile(r"[\w.@+\\-]+")


def key_of(salt: str, kind: str, value: str) -> str:
    text = f"{kind} {value}".encode("utf-8", "surrogatepass")
    return blake2b(text, key=salt.encode(), digest_size=12).hexdigest()


class Erasures:
    """`options.erasures` has the site's `salt`, and in `until` the last moment erased for each key.

    A line may be dated in the future, so `also_in` has for each key the later minutes in which the
    site had lines when it was erased.
    `visitor_settings` has each value of `visitor` under which a visitor was erased.
    """

    def __init__(self, options: Options) -> None:
        self._salt: str = options.erasures["salt"]
        self._until: dict[str, int] = options.erasures["until"]
        self._visitors = [
            Visitors(options.replace(visitor=setting, geoip_database=None))
            for setting in options.erasures["visitor_settings"] or ["ip"]
        ]
        self._also_in = {k: set(v) for k, v in options.erasures.get("also_in", {}).items()}
        self._key_of = Memo(self._look_up)
        self._keys_of_sender = Memo(self._look_up_sender)
        self._has_address = Memo(self._look_in_word)

    def _look_up(self, name: tuple[str, str | None]) -> str | None:
        """The key of an erased address, user or visitor."""
        kind, value = name
        if kind == "ip" and value and (address := parse_address(value)):
            value = (address.text or "").lower()
        key = key_of(self._salt, kind, value) if value else None
        return key if key in self._until else None

    def _look_up_sender(self, sender: tuple[Any, ...]) -> list[str]:
        client, user, agent, cookies = sender
        names: list[tuple[str, str | None]] = []
        for visitors in self._visitors:
            described = visitors.describe((client, user, agent, visitors.cookie_value(cookies)))
            who = dict(zip(COLUMNS, described))
            names += [("ip", who["ip"]), ("user", who["remote_user"])]
            names.append(("visitor", who["account_id"] or who["client_id"]))
            # A site of 0.2.0 may have erased an IPv6 visitor by the id of its whole address.
            names.append(("visitor", id_of_client(who["ip"], who["user_agent"])))
        return list(filter(None, map(self._key_of.__getitem__, names)))

    def _look_in_word(self, word: str) -> bool:
        found = _addresses(word) if _CUE.search(word) else ()
        return any(self._key_of["ip", address] for _, address in found)

    def may_be_in(self, text: str, records: Iterable[Any]) -> bool:
        """False if these requests, and the lines that they were read from, are sure to stay."""
        senders = {
            (client, user, agent, extra and extra.cookie)
            for client, user, *_, agent, extra in records
        }
        words = filter(_CUE.search, set(text.split()))
        return any(map(self._keys_of_sender.__getitem__, senders)) or any(
            map(self._has_address.__getitem__, words)
        )

    def _holds_at(self, key: str, epoch_ms: int) -> bool:
        return epoch_ms <= self._until[key] or epoch_ms // MINUTE_MS in self._also_in.get(key, ())

    def sent(self, record: Record, epoch_ms: int) -> bool:
        """Whether an erased person made this request."""
        cookies = record.extra and record.extra.cookie
        keys = self._keys_of_sender[record.client, record.user, record.agent, cookies]
        return any(self._holds_at(key, epoch_ms) for key in keys)

    def are_named_in(self, line: str) -> bool:
        """For a line that cannot be read, and so has no known sender or date."""
        words = _WORD.findall(f"{line} {percent_decode(line)}")
        names = [("ip", address) for _, address in _addresses(line)]
        names += [(kind, word) for kind in ("ip", "user") for word in words]
        return any(map(self._key_of.__getitem__, names))

    def without_addresses(self, line: str, epoch_ms: int) -> str:
        """Someone else's request may name an erased address too."""

        def is_erased(address: str) -> bool:
            key = self._key_of["ip", address]
            return key is not None and self._holds_at(key, epoch_ms)

        has_any = any(map(self._has_address.__getitem__, line.split()))
        return _replace_addresses(line, "0.0.0.0", is_erased) if has_any else line


def without_any_address(text: str) -> str:
    return _replace_addresses(text, "", lambda _: True)


def _addresses(text: str) -> Iterator[tuple[tuple[int, int], str]]:
    """The place and the plain spelling of all that may be an address."""
    for found in _ADDRESS.finditer(text):
        group = found.lastindex or 0
        yield found.span(group), percent_decode(percent_decode(found[group])).replace("-", ".")


def _replace_addresses(text: str, new: str, is_wanted: Callable[[str], bool]) -> str:
    parts, position = [], 0
    for (start, end), address in _addresses(text):
        if start >= position and is_wanted(address):
            parts += [text[position:start], new]
            position = end
    return "".join([*parts, text[position:]])
