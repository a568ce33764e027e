"""How a value of the tables is shown: in rows, filters, charts, files and messages alike."""

import re
from contextlib import suppress
from functools import cached_property

import idna
from babel import Locale
from hivetrail_parser.scrubbing import scrub
from hivetrail_parser.text import percent_decode

from hivetrail.dashboard.words import Words
from hivetrail.terminal import inert

SHOWN_LENGTH = 160
# Dimensions and columns whose values are our own codes, such as paid_search.
_CODED = {
    *("channel", "device", "visitor_type", "category", "bot_rule", "senders", "outcome"),
    *("dimension", "action"),
}
_HOST = re.compile(r"^(?:\w+://)?[\w.-]*xn--[\w.-]+")
_PLACEHOLDER = re.compile(r"(?:^|(?<= / ))\([\w .]+\)(?=$| / )")


def masked(text: str, length: int = SHOWN_LENGTH) -> str:
    """Without addresses, secrets or anything invisible, and of bounded length."""
    text = inert(scrub(text[: length * 4]))
    return text if len(text) <= length else f"{text[: length - 1]}…"


class Names:
    def __init__(self, words: Words) -> None:
        self._words = words

    @cached_property
    def _countries(self) -> dict[str, str]:
        return dict(Locale.parse(self._words.language).territories)

    def shown(self, dimension: str, value: str, *, is_whole: bool = False) -> str:
        """The country `DE` is Germany, `(direct)` is Direct, `xn--bcher-kva.de` is bücher.de."""
        if dimension in _CODED:
            text = self._words.value(value)
        elif dimension == "country" and value in self._countries:
            text = self._countries[value]
        else:
            text = _PLACEHOLDER.sub(lambda found: self._words.value(found[0]), _decoded(value))
        return masked(text, len(text) * 8) if is_whole else masked(text) or self._words("rest")

    def codes_with(self, search: str) -> list[str]:
        """The codes whose name holds the text."""
        names = self._countries | self._words.values()
        return [code for code, name in names.items() if search.casefold() in name.casefold()]


def _decoded(value: str) -> str:
    """The tables have a path decoded already, but not its host or its query."""
    start, mark, query = value.partition("?")
    return _HOST.sub(_decoded_host, start) + mark + percent_decode(query)


def _decoded_host(found: re.Match[str]) -> str:
    scheme, mark, host = found[0].rpartition("://")
    with suppress(UnicodeError):
        host = idna.decode(host)
    return scheme + mark + host
