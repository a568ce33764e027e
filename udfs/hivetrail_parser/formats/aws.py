"""Amazon's Application and Classic Load Balancer logs, and S3 server access logs."""

import re

from ..record import Record, Unreadable
from ..text import unescape
from . import fields
from .ncsa import QUOTED

_BALANCER_START = re.compile(
    r"(?:(?:https?|h2|grpcs|wss?) )?(\d{4}-\d\d-\d\dT[\d:.]+Z) \S+ (\S+):\d+ \S+ (?=-?\d)"
)
_BALANCER_REST = re.compile(
    rf"(\S+) (\S+) (\S+) (\d+|-) \S+ \d+ (\d+) {QUOTED}(?: {QUOTED})?(?= |$)", re.ASCII
)
_S3_START = re.compile(r"[0-9a-f]{64} \S+ \[([^\]]*)\] (\S+) (\S+) (\S+) \S+ \S+ ")
_S3_REST = re.compile(
    r'(?:"(.*?)"|-) (\d\d\d|-) \S+ (\d+|-) (?:\d+|-) (\d+|-) (?:\d+|-) (?="|-)', re.ASCII
)
_S3_HEADERS = re.compile(r'(?:"([^"]*)"|-) (?:"(.*?)"|-)(?: |$)(?:(?:\S+ ){5}(\S+))?')
_S3_FIELDS = (
    *("time", "ip", "user", "request_id", "request", "status", "bytes", "response_ms"),
    *("referrer", "user_agent", "host"),
)


def read_load_balancer(line: str) -> Record:
    start = _BALANCER_START.match(line)
    rest = start and _BALANCER_REST.match(line, start.end())
    if start is None or rest is None:
        raise Unreadable("cut_off", start.end() if start else 0)
    found = {"time": start[1], "ip": start[2], "status": rest[4], "bytes": rest[5]}
    found["request"] = unescape(rest[6])
    if rest[7] is not None:
        found["user_agent"] = unescape(rest[7])
    # The three stages of the response, each -1 if the request never reached a target.
    stages = [fields.milliseconds(stage, 1_000_000) for stage in rest.group(1, 2, 3)]
    if None not in stages:
        found["response_us"] = str(sum(stage or 0 for stage in stages))
    return fields.build(found, len(line))


def read_s3(line: str) -> Record:
    start = _S3_START.match(line)
    rest = start and _S3_REST.match(line, start.end())
    headers = rest and _S3_HEADERS.match(line, rest.end())
    if start is None or rest is None or headers is None:
        raise Unreadable("cut_off", start.end() if start else 0)
    values = (*start.groups(), *rest.groups("-"), *headers.groups("-"))
    return fields.build(dict(zip(_S3_FIELDS, values, strict=True)), len(line))
