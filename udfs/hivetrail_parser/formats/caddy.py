"""Caddy's log, in JSON or for the console, with any of its time and duration formats."""

import re
from typing import Any

from .keys import KeyMap, pick

# Header names stand as Caddy writes them. It logs every header, so one that is absent was not sent.
_KEYS: KeyMap = {
    "time": ["ts"],
    # client_ip is already the result of Caddy's own trusted_proxies.
    "ip": ["request.client_ip", "request.remote_ip", "request.remote_addr"],
    "forwarded_for": ["request.headers.X-Forwarded-For"],
    **{"user": ["user_id"], "status": ["status"], "bytes": ["size"]},
    **{"host": ["request.host"], "method": ["request.method"], "url": ["request.uri"]},
    **{"protocol": ["request.proto"], "duration": ["duration"]},
    **{"referrer": ["request.headers.Referer"], "user_agent": ["request.headers.User-Agent"]},
    **{"cookie": ["request.headers.Cookie"], "content_type": ["resp_headers.Content-Type"]},
    "purpose": ["request.headers.Sec-Purpose", "request.headers.Purpose"],
}
# Time, level, logger, message and the other fields.
CONSOLE = re.compile(
    r"(\d[^\t]{9,40})\t(?i:debug|info|warn|error|panic|fatal)\t(?:([\w.]+)\t)?([^\t]*)(?:\t(\{.*))?"
)
_NO_ZONE = re.compile(r"\d{4}/\d\d/\d\d [\d:.]+")
_GO_DURATION = re.compile(r"(\d{1,12}(?:\.\d+)?)(h|ms|m|s|[µμu]s|ns)")
_SECONDS = {"h": 3600, "m": 60, "s": 1, "ms": 1e-3, "ns": 1e-9}


def is_caddys(entry: dict[str, Any]) -> bool:
    request = entry.get("request")
    if isinstance(request, dict):
        return "uri" in request
    return entry.keys() >= {"ts", "level", "msg"} and not entry.keys() & {"status", "request"}


def fields_of(entry: dict[str, Any]) -> dict[str, str] | None:
    """None for Caddy's other loggers, which also write out the request that they are about."""
    logger = str(entry.get("logger") or "http.log.access")
    if not logger.startswith("http.log.access") or "request" not in entry:
        return None
    found = pick(entry, _KEYS)
    if "headers" in entry["request"]:  # unless a filter has deleted them
        found.setdefault("user_agent", "")
    if _NO_ZONE.fullmatch(found.get("time", "")):
        found["time"] += "Z"
    return found | _duration(found.pop("duration", ""))


def _duration(text: str) -> dict[str, str]:
    if text.isdecimal():  # no request takes under 10 microseconds, and few take 10 seconds
        return {"response_ms" if len(text) < 5 else "response_ns": text}
    if parts := _GO_DURATION.findall(text):
        seconds = sum(float(number) * _SECONDS.get(unit, 1e-6) for number, unit in parts)
        text = f"{seconds:.6f}"
    return {"response_seconds": text}
