"""Splits URLs and reads their queries."""

import re
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from .text import clean, percent_decode

_ABSOLUTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*://([^/?#]*)")
_SCHEMELESS = re.compile(r"((?:[A-Za-z0-9-]+\.)+[A-Za-z0-9-]+(?::\d+)?)(?=/)")
_HOST = re.compile(r"\[([0-9a-f:.]+)\](?::\d*)?|([\w.-]{1,253})(?::\d*)?")
_BYTE_ESCAPE = re.compile(r"\\x(?=[0-9A-Fa-f]{2})")
_CHINESE = re.compile(rb"[\x81-\xfe]{4}|(?<![A-Za-z])[\x81-\xfe]{2}(?![A-Za-z])")


class Url(NamedTuple):
    host: str | None
    path: str
    query: str | None

    def local(self) -> str:
        return f"{self.path}?{self.query}" if self.query else self.path


def host_name(authority: str | None) -> str | None:
    """Lower case, without user, port or final dot. nginx's catch-all name `_` is no host."""
    found = _HOST.fullmatch(authority.rpartition("@")[2].lower()) if authority else None
    name = found and (found[1] or found[2].rstrip("."))
    return name if name and name not in ("-", "_") else None


def split_url(text: str) -> Url:
    host = None
    if text[:1] != "/" and (authority := _ABSOLUTE.match(text) or _SCHEMELESS.match(text)):
        host, text = host_name(authority[1]), text[authority.end() :]
    path, _, query = text.partition("#")[0].partition("?")
    return Url(host, percent_decode(path) or "/", query or None)


def parameters(query: str | None) -> dict[str, str]:
    """The first value of each name, still percent-encoded, in the query's order."""
    found: dict[str, str] = {}
    for pair in query.split("&") if query else ():
        name, _, value = pair.partition("=")
        found.setdefault(name, value)
    return found


def decode_value(value: str | None, charsets: tuple[str, ...] = ("utf-8",)) -> str | None:
    """Text in the first character set that fits, else as logged."""
    if not value:
        return None
    data = _bytes_of(value)
    for charset in charsets:
        try:
            return clean(" ".join(data.decode(charset).split()))
        except ValueError:
            continue
    return value


def likely_legacy_charsets(value: str | None) -> tuple[str, ...]:
    """For a value that is not UTF-8, and whose sender names no character set.

    Almost any bytes are valid GB18030, so their pattern decides. Accents come one or two at a time
    inside a word, as in `caf%E9s`, and a Chinese word is a run of bytes that are not ASCII.
    """
    is_chinese = value and not value.isalnum() and _CHINESE.search(_bytes_of(value))
    return ("gb18030", "cp1252") if is_chinese else ("cp1252",)


def _bytes_of(value: str) -> bytes:
    return unquote_to_bytes(_BYTE_ESCAPE.sub("%", value).replace("+", " "))
