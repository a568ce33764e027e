"""One JSON object a line: Caddy, Traefik, nginx under its variable names, or `json_fields`."""

import json
import re
from typing import Any

from ..memo import Memo
from ..record import Record, Unreadable
from ..text import unescape
from . import fields

# Header names stand as the servers write them. A header that was not sent is simply absent.
_CADDY = {
    "time": ["ts"],
    # client_ip is already the result of Caddy's own trusted_proxies.
    "ip": ["request.client_ip", "request.remote_ip", "request.remote_addr"],
    "forwarded_for": ["request.headers.X-Forwarded-For"],
    **{"user": ["user_id"], "status": ["status"], "bytes": ["size"]},
    **{"host": ["request.host"], "method": ["request.method"], "url": ["request.uri"]},
    **{"protocol": ["request.proto"], "response_seconds": ["duration"]},
    **{"referrer": ["request.headers.Referer"], "user_agent": ["request.headers.User-Agent"]},
    **{"cookie": ["request.headers.Cookie"], "content_type": ["resp_headers.Content-Type"]},
    "purpose": ["request.headers.Sec-Purpose", "request.headers.Purpose"],
}
_TRAEFIK = {
    **{"time": ["StartUTC", "StartLocal", "time"], "ip": ["ClientHost", "ClientAddr"]},
    **{"user": ["ClientUsername"], "host": ["RequestHost"], "method": ["RequestMethod"]},
    **{"url": ["RequestPath"], "protocol": ["RequestProtocol"], "status": ["DownstreamStatus"]},
    **{"bytes": ["DownstreamContentSize"], "response_ns": ["Duration"]},
    **{"referrer": ["request_Referer"], "user_agent": ["request_User-Agent"]},
    **{"cookie": ["request_Cookie"], "content_type": ["downstream_Content-Type"]},
    "purpose": ["request_Sec-Purpose", "request_Purpose"],
}
_ESCAPE = re.compile(r"\\(.)")
# Numbers stay text, so that no digit of a time is lost.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)


class JsonLines:
    def __init__(self, mapping: dict[str, str]) -> None:
        self._mapping = {field: [key] for field, key in mapping.items()}
        self._plans: Memo[tuple[str, ...], fields.Plan] = Memo(lambda keys: fields.plan(list(keys)))

    def read(self, line: str) -> Record:
        if line[:1] != "{":
            raise Unreadable("unknown_format")
        entry = _decode(line)
        if isinstance(entry.get("request"), dict) and "uri" in entry["request"]:
            found = {"user_agent": "", **_pick(entry, _CADDY)}  # Caddy logs every header
        elif "RequestPath" in entry:
            found = _pick(entry, _TRAEFIK)
        else:
            found = fields.gather(self._plans[tuple(entry)], list(map(_text, entry.values())))
        return fields.build(found | _pick(entry, self._mapping), len(line))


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


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(item for item in value if isinstance(item, str))
    return value if isinstance(value, str) else ""


def _pick(entry: dict[str, Any], mapping: dict[str, list[str]]) -> dict[str, str]:
    found = {}
    for field, keys in mapping.items():
        for key in keys:
            value = entry.get(key)
            if value is None and "." in key:
                value = entry
                for part in key.split("."):
                    value = value.get(part) if isinstance(value, dict) else None
            if value is not None:
                found[field] = _text(value)
                break
    return found
