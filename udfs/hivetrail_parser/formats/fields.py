"""Builds a Record from named fields. Formats only have to say which field is which."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from ..addresses import hops, parse_address
from ..record import NO_EXTRA, Extra, Record, Request, Unreadable
from ..text import clean
from .layouts import Step

# Our name for each field, and what nginx variables, JSON keys and CSV headers call it.
# Where a line has several, the first one that holds a value is taken.
_ALIASES = {
    "time": "time_iso8601 time_local msec timestamp datetime date_time requested_at ts time",
    "date": "date day dt",
    "ip": "proxy_protocol_addr remote_addr client_ip clientip remote_ip ip ip_address client"
    " remote_host realip_remote_addr",
    "forwarded_for": "http_x_forwarded_for proxy_add_x_forwarded_for x_forwarded_for"
    " forwarded_for xff http_cf_connecting_ip http_true_client_ip http_x_real_ip",
    "user": "remote_user user username user_id",
    "host": "host http_host vhost server_name domain",
    "request": "request request_line",
    "method": "request_method method http_method",
    "url": "request_uri url page",
    "path": "uri path document_uri",
    "query": "args query_string query",
    "protocol": "server_protocol protocol proto",
    "status": "status status_code response_code first_status",
    "bytes": "body_bytes_sent bytes_sent bytes size length",
    "referrer": "http_referer http_referrer referer referrer",
    "user_agent": "http_user_agent user_agent useragent agent ua",
    "cookie": "http_cookie cookie cookies uid_got",
    "content_type": "sent_http_content_type upstream_http_content_type content_type",
    "purpose": "http_sec_purpose http_x_sec_purpose http_purpose http_x_purpose http_x_moz"
    " sec_purpose purpose",
    "request_id": "request_id req_id http_x_request_id",
    "response_seconds": "request_time response_seconds",
    "response_ms": "response_ms",
    "response_us": "response_us",
    "response_ns": "response_ns",
}
FIELDS = tuple(_ALIASES)
_RANKED = {
    alias: (field, rank)
    for field, aliases in _ALIASES.items()
    for rank, alias in enumerate(aliases.split())
}
# The finest first, each with its unit in milliseconds.
_DURATIONS = (
    *(("response_ns", 0.000001), ("response_us", 0.001)),
    *(("response_ms", 1), ("response_seconds", 1000)),
)
_NUMBER = re.compile(r"\d{1,18}", re.ASCII)
_DURATION = re.compile(r"\d{1,15}(?:\.\d*)?(?:e-\d{1,2})?", re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,.' \xa0\u202f]\d{3}){1,4}", re.ASCII)
_FLOAT = re.compile(r"\d{1,15}[.,]\d{1,15}(?:[Ee]\+?\d\d?)?", re.ASCII)
_STATUS = re.compile(r"\d{1,3}|-", re.ASCII)
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d")
_NOT_WORD = re.compile(r"[^a-z0-9]+")
_JOINED_BY = {"cookie": "; ", "named": "\t"}  # fields that several values make up

# For each column or variable: our field, and what to put before its value.
Plan = list[tuple[int, str, str]]


def field_key(name: str) -> str:
    """`$http_x_plan` and `HTTP-X-Plan` are one name."""
    return _NOT_WORD.sub("_", name.lower()).strip("_")


def plan(names: list[str], wanted: Collection[str] = ()) -> Plan:
    """Which of these names are fields, as (position, field, prefix), the preferred ones first.

    `wanted` has the names of any other fields to keep, as a site's dimensions give them.
    """
    found, wanted_keys = [], set(map(field_key, wanted))
    for position, name in enumerate(names):
        key = field_key(name)
        if key in wanted_keys:
            found.append((0, position, "named", f"{key}="))
        if key in _RANKED:
            found.append((_RANKED[key][1], position, _RANKED[key][0], ""))
        elif key.startswith("cookie_"):
            found.append((0, position, "cookie", f"{name[len('cookie_') :]}="))
    return [entry[1:] for entry in sorted(found)]


def is_enough(fields: Plan) -> bool:
    names = {field for _, field, _ in fields}
    return bool(names & {"time", "date"} and names & {"request", "url", "path"})


def gather(fields: Plan, values: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for position, field, prefix in fields:
        value = values[position]
        if between := _JOINED_BY.get(field):
            earlier = found[field] + between if field in found else ""
            found[field] = earlier + (prefix + value.replace("\t", " ") if prefix else value)
        elif found.get(field, "") in ("", "-"):
            found[field] = value
    return found


def milliseconds(value: str | None, per_unit: float) -> int | None:
    return round(float(value) * per_unit) if value and _DURATION.fullmatch(value) else None


def build(found: Mapping[str, str], column: int) -> Record:
    """`column` is how far the format got, for the message if a field is wrong."""
    try:
        status, size, client = _status(found), _size(found), _client(found)
        time, request = _time(found), _request(found)
    except Unreadable as problem:
        raise Unreadable(problem.reason, column) from None
    referrer, agent = logged(found.get("referrer")), logged(found.get("user_agent"))
    return Record(
        client, found.get("user"), time, request, status, size, referrer, agent, _extra(found)
    )


def build_all(fields: Plan, rows: list[Any]) -> list[Any]:
    """As `build` for each row of values, with None for one that is wrong.

    It goes a part of the record at a time, and works out each distinct part once.
    """
    columns = list(zip(*rows))
    wrong: set[int] = set()

    def part(step: Step) -> Iterable[Any]:
        assert step.read is not None
        used = [columns[int(position)] for position in step.inputs]
        keys = list(zip(*used)) if used else [()] * len(rows)
        values, unreadable = {}, set()
        for key in set(keys):
            try:
                values[key] = step.read(*key)
            except Unreadable:
                unreadable.add(key)
        if unreadable:
            wrong.update(index for index, key in enumerate(keys) if key in unreadable)
        return map(values.get, keys)

    records: list[Any] = list(zip(*(part(_step(fields, *_PARTS[name])) for name in Record._fields)))
    for index in wrong:
        records[index] = None
    return records


def steps(fields: Plan) -> dict[str, Step]:
    """For a Layout whose values are those that the plan counts."""
    found = {name: _step(fields, *part) for name, part in _PARTS.items() if name != "extra"}
    for name, made_from in _EXTRAS.items():
        if any(field in made_from.split() for _, field, _ in fields):
            found[name] = _step(fields, made_from, partial(_one_extra, name))
    return found


def _step(fields: Plan, names: str, read: Callable[[Mapping[str, str]], Any]) -> Step:
    used = [entry for entry in fields if entry[1] in names.split()]
    own = [(index, field, prefix) for index, (_, field, prefix) in enumerate(used)]
    return Step([entry[0] for entry in used], lambda *values: read(gather(own, values)))


def _one_extra(name: str, found: Mapping[str, str]) -> Any:
    return getattr(_extra(found) or NO_EXTRA, name)


def _status(found: Mapping[str, str]) -> str | None:
    status = _whole(found.get("status"))
    if status is not None and not _STATUS.fullmatch(status or "-"):
        raise Unreadable("bad_status_or_size")
    return status


def _size(found: Mapping[str, str]) -> str | None:
    size = _whole(found.get("bytes"))
    if size and size != "-" and not _NUMBER.fullmatch(size):
        raise Unreadable("bad_status_or_size")
    return size


def _client(found: Mapping[str, str]) -> str | None:
    client = found.get("ip")
    if client and not _ends_in_address(client):
        raise Unreadable("bad_client")
    if (forwarded := found.get("forwarded_for")) and forwarded != "-":
        return f"{forwarded}, {client}" if client else forwarded
    return client


def _extra(found: Mapping[str, str]) -> Extra | None:
    get = found.get
    durations = (milliseconds(found[name], unit) for name, unit in _DURATIONS if name in found)
    extra = Extra(
        *(get("host"), get("content_type"), get("purpose"), get("cookie")),
        clean(get("request_id")),
        next((duration for duration in durations if duration is not None), None),
        get("named"),
    )
    return None if extra == NO_EXTRA else extra


def logged(header: str | None) -> str | None:
    """Caddy and Traefik write this word in place of a header that they keep out of the log."""
    return None if header == "REDACTED" else header


def _whole(number: str | None) -> str | None:
    """A whole number that a spreadsheet wrote as 1,512 or 200.0 or 2.00E+02, in plain digits."""
    if not number or number.isdecimal():
        return number
    if _GROUPED.fullmatch(number):
        return re.sub(r"\D", "", number)
    if _FLOAT.fullmatch(number) and (value := float(number.replace(",", "."))).is_integer():
        return str(int(value))
    return number


def _ends_in_address(client: str) -> bool:
    last = hops(client)[-1:] if "," in client else [client]
    return bool(last) and parse_address(last[0]) is not None


def _time(found: Mapping[str, str]) -> str:
    date, time = found.get("date"), found.get("time")
    if date and time and _TIME_OF_DAY.match(time):
        return f"{date} {time}"
    if not (whole := time or date):
        raise Unreadable("no_time_field")
    return whole.strip("[]")


def _request(found: Mapping[str, str]) -> Request:
    method = found.get("method")
    if (line := found.get("request")) is not None and (method is None or " " in line):
        return line if " " in line or line[:1] != "/" else (None, line, None)
    target = found.get("url", line)
    if target is None:
        if "path" not in found:
            raise Unreadable("no_request_field")
        target = found["path"].replace("#", "%23")  # servers log the path decoded
    query = found.get("query", "").removeprefix("?")
    if query not in ("", "-") and "?" not in target:
        target += f"?{query}"
    return method and method.upper(), target, found.get("protocol")


# Each part of a Record and of its Extra: the fields that it is made from, and how.
_EXTRAS = {name: name for name in Extra._fields} | {"response_ms": " ".join(dict(_DURATIONS))}
_PARTS: dict[str, tuple[str, Callable[[Mapping[str, str]], Any]]] = {
    "client": ("ip forwarded_for", _client),
    "user": ("user", lambda found: found.get("user")),
    "time": ("date time", _time),
    "request": ("request method url path query protocol", _request),
    "status": ("status", _status),
    "size": ("bytes", _size),
    "referrer": ("referrer", lambda found: logged(found.get("referrer"))),
    "agent": ("user_agent", lambda found: logged(found.get("user_agent"))),
    "extra": (" ".join(_EXTRAS.values()), _extra),
}
