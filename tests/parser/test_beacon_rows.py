"""What is kept of a beacon, and where a site's dimensions are found."""

import json

import pytest
from parsing import check, parse
from support import OWN, UA, beacon, hit

AT = "2025-03-12 10:00:00"


def line(request, **fields):
    return hit("192.0.2.1", AT, request, 404, f"{OWN}/a", **fields)


def test_a_views_row_describes_its_page():
    request = beacon("view", "/caf%C3%A9?utm_source=x&q=a+b", r="https://www.bing.com/")
    expected = {"kind": "beacon", "event": "view", "status": 404, "method": "GET", "page": "/café"}
    expected |= {"utm_source": "x", "search_term": "a b", "referrer_source": "bing"}
    check(line(request), expected)


@pytest.mark.parametrize(
    "request_line",
    ["/_ht", "/_ht?u=/a", "/_ht?e=view", beacon("a\x1b", "/a"), beacon("a", "/a", x="y" * 8000)],
    ids=["bare", "no name", "no page", "odd name", "too long"],
)
def test_a_beacon_that_reports_nothing_is_still_no_error(request_line):
    check(line(request_line), {"kind": "beacon", "event": None, "page": None})


def test_properties_are_limited():
    many = {"a b": "no", "long": "x " * 200, "quote": '"\\'} | {f"p{n}": n for n in range(20)}
    [row] = parse(line(beacon("a", "/a", v=1, id=2, **many)))
    properties = json.loads(row["properties"])
    assert list(properties) == ["long", *(f"p{n}" for n in range(8)), "quote"]
    assert (len(properties["long"]), properties["quote"]) == (200, "'/")


def test_the_settings_move_and_exclude_beacons():
    check(line("/_ht?e=a"), {"kind": "error", "event": None}, beacon_path="/b")
    check(line("/b?e=a"), {"kind": "beacon", "event": "a"}, beacon_path="/b")
    for setting in ({"exclude_ips": ["192.0.2.1"]}, {"exclude_pages": ["/a"]}):
        check(line(beacon("a", "/a")), {"kind": "excluded", "event": None}, **setting)


COMBINED = hit("192.0.2.1", AT, "/a").rstrip()
NGINX = '$remote_addr - $remote_user [$time_local] "$request" $status $bytes_sent "$http_referer" "$http_user_agent"'
CADDY = {"ts": 1741773600, "status": 200, "request": {"uri": "/a", "headers": {"X-Plan": ["pro"]}}}


@pytest.mark.parametrize(
    ("field", "log_format", "text"),
    [
        ("$http_x_plan", f'{NGINX} "$http_x_plan"', f'{COMBINED} "pro"'),
        (
            "http_x_plan",
            '%h %l %u %t "%r" %>s %b "%{Referer}i" "%{User-Agent}i" %{X-Plan}i',
            f"{COMBINED} pro",
        ),
        ("plan", "auto", f'{COMBINED} rt=0.1 plan="pro"'),
        ("plan", "auto", json.dumps({"time": AT, "url": "/a", "agent": UA, "plan": "pro"})),
        ("request.headers.X-Plan", "auto", json.dumps(CADDY)),
        ("Plan", "auto", f"time,url,Plan\n{AT},/a,pro"),
        ("plan", "csv:time,url,plan", f"{AT},/a,pro"),
        ("cs(X-Plan)", "auto", f"#Fields: date time cs-uri-stem cs(X-Plan)\n{AT} /a pro"),
    ],
    ids=["nginx", "Apache", "labelled", "JSON", "Caddy", "CSV", "declared CSV", "W3C"],
)
def test_a_dimension_from_a_logged_field(field, log_format, text):
    dimensions = {"plan": {"field": field}, "other": {"field": "nothing"}}
    check(text, {"dimensions": "plan=pro"}, dimensions=dimensions, log_format=log_format)


def test_a_dimension_is_scrubbed_limited_and_none_of_a_beacons_own_parameters():
    dimensions = {name: {"parameter": name} for name in ("token", "v", "long")}
    check(
        line(f"/a?token=a&long={'x+' * 80}"),
        {"dimensions": f"long={'x ' * 50}\ttoken=(token)"},
        dimensions=dimensions,
    )
    check(line(beacon("sale", "/a", v=5)), {"dimensions": None}, dimensions=dimensions)
