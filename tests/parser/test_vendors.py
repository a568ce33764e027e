"""Proxies and CDNs, each as its maker defines its log. Every line is the same request."""

import json

import pytest
from parsing import check, parse
from support import UA

from hivetrail.ingest.store.headers import header_after

AT, IP = "12/Mar/2025:10:00:00 +0000", "203.0.113.5"
GET = f'[{AT}] "GET /a HTTP/1.1" 200 512'
COMBINED = f'{IP} - - {GET} "-" "{UA}"'
SAME = {"ip": IP, "path": "/a", "status": 200, "crawler": None, "epoch_ms": 1741773600000}
FULL = {"host": "example.com", "bytes": 512, "user_agent": UA}
TIMED = {"response_ms": 250}
ENVOY = f'0 512 250 240 "{IP}" "{UA}" "id-1" "example.com" "10.0.0.2:80"'
ENVOY_START = '[2025-03-12T10:00:00.000Z] "GET /a HTTP/1.1" 200 -'
MANAGER = f'200 - GET https example.com "/a" [Client {IP}] [Length 512] [Gzip 3.1]'
CADDY = {
    "request": {
        "client_ip": IP,
        "method": "GET",
        "host": "example.com",
        "uri": "/a",
        "headers": {"User-Agent": [UA]},
    },
    **{"duration": 0.25, "size": 512, "status": 200},
}


def caddy(**changes):
    known = {
        "level": "info",
        "ts": 1741773600.0,
        "logger": "http.log.access.log0",
        "msg": "handled request",
    }
    return json.dumps(known | CADDY | changes, ensure_ascii=False)


def w3c(names, values, separator=" "):
    start = ["2025-03-12", "10:00:00", IP, "/a", "200"]
    return f"#Fields: date time c-ip cs-uri-stem sc-status {names}\n" + separator.join(
        start + values
    )


KNOWN = [
    (
        f'{IP} - - {GET} "-" "-" 7 "web@docker" "http://10.0.0.2:80" 250ms',
        TIMED | {"user_agent": None},
    ),
    (f'{IP} - - {GET} "-" "REDACTED" 7 "-" "-" 250ms', TIMED | {"user_agent": None}),
    (f'{IP} - - {GET} "" "" 5000 123 "fe" "be" "s1" 0 0 1 249 250 ---- 1 1 0 0 0 0 0 "" ""', TIMED),
    (f'{IP} - - {GET} "" ""', {}),
    (
        f"{COMBINED} 9 0.250 [web] [] 10.0.0.2:80 5 0.250 200 0-1-2-3-4-5-6-7-8",
        TIMED | {"request_id": "0-1-2-3-4-5-6-7-8"},
    ),
    (f' - - {GET} "-" "{UA}"', {"ip": None}),
    (f'[{AT}] - 200 {MANAGER} [Sent-to app] "{UA}" "-"', FULL),
    (f'[{AT}] {MANAGER} "{UA}" "-"', FULL),
    (f"{ENVOY_START} {ENVOY}", FULL | TIMED),
    (
        f'{ENVOY_START} via_upstream - "-" {ENVOY} inbound|80|| 10.0.0.3:1 10.0.0.2:80 10.0.0.9:2 - default',
        FULL | TIMED,
    ),
    (
        f'[12/Mar/2025:18:00:00 +0800] {IP} - 250 "-" "GET http://example.com/a" 200 91 512 MISS "{UA}" "text/html"',
        FULL | TIMED,
    ),
    (
        json.dumps(
            {
                **{
                    "start_time": "2025-03-12T10:00:00.000Z",
                    "method": "GET",
                    "path": "/a?b",
                    "response_code": 200,
                },
                **{"bytes_sent": 512, "duration": 250, "x_forwarded_for": None, "user_agent": UA},
                **{"authority": "example.com", "downstream_remote_address": f"{IP}:4000"},
            }
        ),
        FULL | TIMED | {"query": "b"},
    ),
    *(
        (
            json.dumps(
                {
                    "ClientIP": IP,
                    "ClientRequestURI": "/a",
                    "EdgeResponseStatus": 200,
                    "EdgeStartTimestamp": at,
                }
            ),
            {},
        )
        for at in (1741773600, 1741773600000000000, "2025-03-12T10:00:00Z")
    ),
    *(
        (caddy(ts=at), FULL | TIMED)
        for at in (
            1741773600000.25,
            1741773600000000000,
            "2025/03/12 10:00:00",
            "2025-03-12T11:00:00.000+0100",
            AT,
        )
    ),
    *((caddy(duration=took), TIMED) for took in (250, 250_000_000, "250.1ms", "250000µs")),
    (caddy(duration="1m0.25s"), {"response_ms": 60250}),
    *(
        (f"{at}\t{level}\thttp.log.access\thandled request\t{json.dumps(CADDY)}", FULL | TIMED)
        for at, level in (
            ("2025/03/12 10:00:00.000", "\x1b[34mINFO\x1b[0m"),
            ("1.7417736e+09", "info"),
        )
    ),
    (
        w3c("X-Forwarded-For", [f"192.0.2.1,+{IP},+10.0.0.9"]).replace(f":00 {IP}", ":00 10.0.0.4"),
        {},
    ),
    (
        w3c(
            "bytes time-taken cs(User-Agent) cs(Host)", ["512", "0.250", f"'{UA}'", '"example.com"']
        ),
        FULL | TIMED,
    ),
    (w3c("time-taken-us", ["250000"]), TIMED),
    (w3c("time-taken cs-uri-query", ["0.250", "q=%2520"], "\t"), TIMED | {"query": "q=%20"}),
    (
        json.dumps(
            {
                "timestamp(ms)": "1741773600000",
                "c-ip": IP,
                "cs-uri-stem": "/a",
                "sc-status": "200",
                "time-taken": "0.250",
            }
        ),
        TIMED,
    ),
    (f"web.1.x7k2@node-1    | {COMBINED}", {}),
    (f"\x1b[36mweb-1  |\x1b[0m {COMBINED}", {}),
    (f'{IP} - - [12/Mar/2025 10:00:00 +0000] "\x1b[32mGET /a HTTP/1.1\x1b[0m" 200 -', {}),
]


@pytest.mark.parametrize(("line", "more"), KNOWN)
def test_with_no_setting(line, more):
    check(line, SAME | more, timezone="Asia/Shanghai")


@pytest.mark.parametrize(
    ("log_format", "line", "more"),
    [
        (
            '$remote_addr $proxy_protocol_addr [$time_local] "$request" $status $bytes_sent',
            f"10.0.0.4 {IP} {GET}",
            {},
        ),
        ('%h %t "%r" %>s %b %T/%D', f"{IP} {GET} 0/250000", TIMED),
        ('%{c}a %h %t "%r" %>s %b', f"10.0.0.4 {IP} {GET}", {}),
        ('%h %s %t "%r" %>s %b', f"{IP} 302 {GET}", {}),
        (
            '%h %{end:msec}t %{begin:msec}t "%r" %s',
            f'{IP} 1741773609000 1741773600000 "GET /a" 200',
            {},
        ),
        (
            '%h %{%F %T}t %{end:%F %T}t "%r" %s',
            f'{IP} 2025-03-12 18:00:00 2025-03-12 18:00:09 "GET /a" 200',
            {},
        ),
        *(
            ('%h %{%F %T %Z}t "%r" %s', f'{IP} 2025-03-12 {at} "GET /a" 200', {})
            for at in ("10:00:00 UTC", "11:00:00 CET", "13:00:00 +03", "18:00:00 CST")
        ),
    ],
)
def test_declared(log_format, line, more):
    check(line, SAME | more, log_format=log_format, timezone="Asia/Shanghai")


def test_only_caddys_access_loggers_give_requests():
    lines = [
        caddy(logger="http.log.error"),
        '{"level":"info","ts":1741773600.5,"msg":"serving initial configuration"}',
        "2025/03/12 10:00:00.000\tINFO\ttls\tfinished cleaning",
        caddy(),
    ]
    assert [row["outcome"] for row in parse("\n".join(lines))] == ["skipped"] * 3 + ["request"]


def test_containerds_pieces_make_one_line():
    start = "2025-03-12T10:00:00.5Z std"
    lines = [
        f"{start}out P {COMBINED[:9]}\n",
        f"{start}err F junk\n",
        f"{start}out P {COMBINED[9:16]}\n",
    ]
    rows = parse([*lines, f"{start}out F {COMBINED[16:]}\n"])
    assert [row["outcome"] for row in rows] == ["skipped", "rejected", "skipped", "request"]
    assert (rows[-1]["ip"], rows[-1]["user_agent"]) == (IP, UA)
    held = header_after(None, "".join(lines).encode(), 1)  # for the chunk after these
    assert held.endswith(COMBINED[:16])
    assert header_after(held, f"{start}out F x\n".encode(), 4) is None


@pytest.mark.parametrize(
    ("order", "cell", "expected"),
    [
        ("dmy", "04/03/2025 10:00", {"requested_at": "2025-03-04 10:00:00"}),
        ("mdy", "4/3/25 1:05:09 PM", {"requested_at": "2025-04-03 13:05:09"}),
        ("mdy", "13/03/2025", {"reason": "bad_time"}),
        (None, "13/03/2025", {"reason": "ambiguous_date"}),
    ],
)
def test_dates_as_spreadsheets_write_them(order, cell, expected):
    check(f"time,url\n{cell},/a\n", expected, date_order=order)


def test_bunny():
    line = "HIT|200|1741773600500|9|7|192.0.2.0|-|https://example.com/a?b|SE|An agent|0a1b|NO"
    expected = {"ip": "192.0.2.0", "requested_at": "2025-03-12 10:00:00", "bytes": 9, "page": "/a"}
    check(line, expected | {"host": "example.com", "user_agent": "An agent", "request_id": "0a1b"})
