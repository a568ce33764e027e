"""One JSON object a line: a vendor's, nginx's under its variable names, or `json_fields`."""

import json
import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ..memo import Memo
from ..record import Record, Unreadable
from ..text import unescape
from . import caddy, fields, w3c
from .keys import KeyMap, as_text, pick

_TRAEFIK: KeyMap = {
    **{"time": ["StartUTC", "StartLocal", "time"], "ip": ["ClientHost", "ClientAddr"]},
    **{"user": ["ClientUsername"], "host": ["RequestHost"], "method": ["RequestMethod"]},
    **{"url": ["RequestPath"], "protocol": ["RequestProtocol"], "status": ["DownstreamStatus"]},
    **{"bytes": ["DownstreamContentSize"], "response_ns": ["Duration"]},
    **{"referrer": ["request_Referer"], "user_agent": ["request_User-Agent"]},
    **{"cookie": ["request_Cookie"], "content_type": ["downstream_Content-Type"]},
    "purpose": ["request_Sec-Purpose", "request_Purpose"],
}
_ENVOY: KeyMap = {
    **{"time": ["start_time"], "ip": ["downstream_remote_address"], "method": ["method"]},
    **{"url": ["path", "x-envoy-origin-path"], "protocol": ["protocol"], "bytes": ["bytes_sent"]},
    **{"status": ["response_code"], "response_ms": ["duration"], "referrer": ["referer"]},
    **{"host": ["authority", ":authority"], "user_agent": ["user_agent", "user-agent"]},
    "forwarded_for": ["x_forwarded_for", "x-forwarded-for"],
    "request_id": ["request_id", "x-request-id"],
}
_CLOUDFLARE: KeyMap = {
    **{"time": ["EdgeStartTimestamp", "EdgeEndTimestamp"], "ip": ["ClientIP"]},
    **{"host": ["ClientRequestHost"], "method": ["ClientRequestMethod"], "request_id": ["RayID"]},
    **{"url": ["ClientRequestURI", "ClientRequestPath"], "protocol": ["ClientRequestProtocol"]},
    **{"referrer": ["ClientRequestReferer"], "user_agent": ["ClientRequestUserAgent"]},
    **{"status": ["EdgeResponseStatus"], "bytes": ["EdgeResponseBodyBytes", "EdgeResponseBytes"]},
    **{"content_type": ["EdgeResponseContentType"], "response_ms": ["EdgeTimeToFirstByteMs"]},
}
# Each vendor by keys that only it has.
_VENDORS = [
    ({"RequestPath"}, _TRAEFIK),
    ({"start_time", "response_code"}, _ENVOY),
    ({"ClientRequestURI"}, _CLOUDFLARE),
    ({"ClientRequestPath"}, _CLOUDFLARE),
]
_CLOUDFLARES_OWN = ("earlyHints", "edgeWorker", "imageResizing", "purge", "sslDetector")
_ESCAPE = re.compile(r"\\(.)")
# Numbers stay text, so that no digit of a time is lost.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)


_Reader = Callable[[dict[str, Any]], dict[str, str]]


class JsonLines:
    def __init__(self, mapping: dict[str, str]) -> None:
        self._mapping = {field: [key] for field, key in mapping.items()}
        self._readers: Memo[tuple[str, ...], _Reader] = Memo(_reader_of)

    def read(self, line: str) -> Record | None:
        if line[:1] == "{":
            entry = _decode(line)
        elif "\t" in line and (console := caddy.CONSOLE.fullmatch(line)):
            entry = _decode(console[4] or "{}")
            entry |= {"ts": console[1], "level": "", "logger": console[2], "msg": console[3]}
        else:
            raise Unreadable("unknown_format")
        found = self._fields_of(entry)
        return None if found is None else fields.build(found, len(line))

    def read_all(self, lines: list[str]) -> list[Any]:
        """The records of the ordinary lines, and None for each that needs `read`."""
        alike: dict[tuple[str, ...], tuple[list[int], list[Any]]] = defaultdict(lambda: ([], []))
        for index, line in enumerate(lines):
            with suppress(Unreadable):
                if (
                    line[:1] == "{"
                    and line[:7] != '{"log":'
                    and (found := self._fields_of(_decode(line)))
                ):
                    places, rows = alike[tuple(found)]
                    places.append(index)
                    rows.append(tuple(found.values()))
        records: list[Any] = [None] * len(lines)
        for names, (places, rows) in alike.items():
            plan = [(position, name, "") for position, name in enumerate(names)]
            for index, record in zip(places, fields.build_all(plan, rows)):
                records[index] = record
        return records

    def _fields_of(self, entry: dict[str, Any]) -> dict[str, str] | None:
        found = (
            caddy.fields_of(entry) if caddy.is_caddys(entry) else self._readers[tuple(entry)](entry)
        )
        if found is None or _is_cloudflares_own(entry):
            return None
        return found | pick(entry, self._mapping) if self._mapping else found


def _is_cloudflares_own(entry: dict[str, Any]) -> bool:
    """Logpush also has Cloudflare's look-ups in its own caches, where a miss has the status 504."""
    source = entry.get("ClientRequestSource") or entry.get("RequestSource")
    return entry.get("WorkerSubrequest") is True or (
        isinstance(source, str) and source.startswith(_CLOUDFLARES_OWN)
    )


def _reader_of(keys: tuple[str, ...]) -> _Reader:
    for telling, mapping in _VENDORS:
        if telling.issubset(keys):
            return partial(pick, mapping=mapping)
    if "cs-uri-stem" in keys:
        layout = w3c.Layout([key.lower() for key in keys])
        return lambda entry: layout.named(list(map(as_text, entry.values())), is_cloudfront=True)
    plan = fields.plan(list(keys))
    named = {field: keys[position] for position, field, prefix in plan if not prefix}
    if len(named) == len(plan):  # each field has one key, as is usual
        return lambda entry: {
            field: value if type(value := entry[key]) is str else as_text(value)
            for field, key in named.items()
        }
    return lambda entry: fields.gather(plan, list(map(as_text, entry.values())))


def keep_byte_escapes(text: str) -> str:
    """Makes JSON of text with \\xNN in it: nginx's default escape, and ours for bad bytes."""
    if "\\x" not in text:
        return text
    return _ESCAPE.sub(lambda found: "\\\\x" if found[1] == "x" else found[0], text)


def _decode(line: str) -> dict[str, Any]:
    text = keep_byte_escapes(line)
    try:
        entry: dict[str, Any] = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise Unreadable("bad_json", max(error.pos, 1)) from None
    except RecursionError:
        raise Unreadable("bad_json", 1) from None
    if text != line:
        return {k: unescape(v) if isinstance(v, str) else v for k, v in entry.items()}
    return entry
