"""What real servers write in each field of a common or combined line."""

import pytest
from parsing import check, parse
from support import UA, hit

AT = "[12/Mar/2025:10:00:00 +0000]"
GET = f'{AT} "GET /a HTTP/1.1" 200 512'
PROXIES = {"trusted_proxies": ["198.51.100.0/24"]}


def line(request="GET /a HTTP/1.1", answer="200 512", referrer="-", agent=UA, head="192.0.2.1 - -"):
    return f'{head} {AT} "{request}" {answer} "{referrer}" "{agent}"'


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ("2001:db8:0:0:0:0:0:11 - -", {"ip": "2001:db8::11"}),
        ("::ffff:192.0.2.1 - -", {"ip": "192.0.2.1"}),
        ("[2001:DB8::1]:443 - -", {"ip": "2001:db8::1"}),
        ("192.0.2.1:51234 - -", {"ip": "192.0.2.1"}),
        ("fe80::1%eth0 - -", {"ip": "fe80::1"}),
        ("Dial-1.Example.net - -", {"ip": "Dial-1.Example.net", "country": None}),
        ("- - -", {"ip": None, "remote_user": None, "host": None}),
        ("WWW.example.com:443 192.0.2.10 - -", {"host": "www.example.com", "ip": "192.0.2.10"}),
        ("www.example.com 2001:db8::10 - -", {"host": "www.example.com", "ip": "2001:db8::10"}),
        ("www.example.com - - -", {"host": "www.example.com", "ip": None, "remote_user": None}),
        ("192.0.2.1 - Ann Lee", {"ip": "192.0.2.1", "remote_user": "Ann Lee"}),
        ('192.0.2.1 - ""', {"remote_user": None}),
        ("192.0.2.1 identd ann", {"ip": "192.0.2.1", "remote_user": "ann"}),
        ("192.0.2.1 - [01/Jan/2000:00:00:00 +0000]", {"dt": "2025-03-12"}),
        ("192.0.2.13, 198.51.100.1 - -", {"ip": "192.0.2.13"}),
        ("192.0.2.66, 192.0.2.13, 198.51.100.1 - -", {"ip": "192.0.2.13"}),
        ("unknown, 198.51.100.1 - -", {"ip": "198.51.100.1"}),
        ("some other program: 192.0.2.1 - -", {"reason": "bad_client"}),
    ],
)
def test_client_and_user(head, expected):
    check(line(head=head), expected, **PROXIES)


@pytest.mark.parametrize(
    ("peer", "header", "client"),
    [
        ("198.51.100.2", "192.0.2.13, 198.51.100.1", "192.0.2.13"),
        ("198.51.100.2", "192.0.2.66,192.0.2.13:4000", "192.0.2.13"),
        ("198.51.100.2", "-", "198.51.100.2"),
        ("198.51.100.2", "example.com", "198.51.100.2"),
        ("192.0.2.9", "192.0.2.66", "192.0.2.9"),
    ],
)
def test_only_a_trusted_proxy_can_name_the_client(peer, header, client):
    check(f'{line(head=f"{peer} - -")} "{header}"', {"ip": client}, **PROXIES)


@pytest.mark.parametrize(
    ("request_line", "expected"),
    [
        (r"GET /caf\xC3\xA9 HTTP/1.1", {"path": "/café"}),
        (
            "GET /caf%C3%A9?q=%C3%A9 HTTP/1.1",
            {"path": "/café", "query": "q=%C3%A9", "page": "/café"},
        ),
        ("GET /%e9%41%zz%0a%2541 HTTP/1.1", {"path": "/%e9A%zz%0a%41"}),
        ("GET /price list.html HTTP/1.1", {"path": "/price list.html", "protocol": "HTTP/1.1"}),
        (r"GET /a\"b\\ HTTP/1.1", {"path": '/a"b\\'}),
        ("GET /a HTTP/2", {"protocol": "HTTP/2.0"}),
        ("GET /a", {"path": "/a", "protocol": None}),
        ("GET www.example.com/a HTTP/1.1", {"host": "www.example.com", "path": "/a"}),
        (
            "GET http://www.example.com:80?x HTTP/1.1",
            {"host": "www.example.com", "path": "/", "query": "x"},
        ),
        ("GET /main.CSS?rev=12 HTTP/1.1", {"kind": "asset"}),
        ("GET /gallery?photo=lake.png HTTP/1.1", {"kind": "page", "page": "/gallery"}),
        ("GET /a.tar.gz HTTP/1.1", {"kind": "download"}),
        ("GET /blog/feed/ HTTP/1.1", {"kind": "excluded"}),
        ("GET /?feed=rss2 HTTP/1.1", {"kind": "excluded"}),
        ("OPTIONS * HTTP/1.0", {"kind": "other", "path": "*"}),
        ("-", {"kind": "no_request", "method": None, "path": None, "protocol": None}),
        ("", {"kind": "no_request"}),
        (r"\x16\x03\x01 \xFC\x03", {"kind": "no_request"}),
        ("GET  HTTP/1.1", {"kind": "no_request"}),
    ],
)
def test_request(request_line, expected):
    check(line(request_line), expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            line(agent='Slate 8\\" Kids) Chrome/120.0'),
            {"user_agent": 'Slate 8" Kids) Chrome/120.0'},
        ),
        (line(agent=r"a\x22 \x22b\\"), {"user_agent": 'a" "b\\'}),
        (line(agent='said "hi" there'), {"user_agent": 'said "hi" there'}),
        (line(referrer='x\\" '), {"referrer": 'x" ', "user_agent": UA}),
        (line(answer="304 -", referrer=""), {"bytes": 0, "referrer": None, "kind": "page"}),
        (line(answer="200 5000000000"), {"bytes": 5_000_000_000}),
        (line(answer="301 5"), {"kind": "redirect"}),
        (line(answer="404 5"), {"kind": "error"}),
        (line(answer="206 5"), {"kind": "other"}),
        (line() + ' "-" 0.042 cache=HIT', {"user_agent": UA, "ip": "192.0.2.1"}),
        (line(agent="-"), {"user_agent": None, "crawler": "(no agent)"}),
        (f"192.0.2.1 - - {GET}", {"user_agent": None, "crawler": None, "device": None}),
        ("\ufeff" + line() + "\r", {"ip": "192.0.2.1", "user_agent": UA}),
        ("\0\0" + line(), {"ip": "192.0.2.1"}),
        (line()[:-20], {"reason": "cut_off"}),
        (line()[:-20] + line(), {"reason": "cut_off"}),
        (line().replace("12/Mar", "31/Feb"), {"reason": "bad_time"}),
        (line(answer="OK 5"), {"reason": "bad_status_or_size"}),
    ],
)
def test_rest_of_the_line(text, expected):
    check(text, expected)


def test_clock_changes_keep_real_time():
    before, after = parse(
        [
            hit("192.0.2.1", "2025-10-26 02:50:00", "/a", offset="+0200"),
            hit("192.0.2.1", "2025-10-26 02:10:00", "/b", offset="+0100"),
        ],
        timezone="Europe/Berlin",
    )
    assert (before["requested_at"], after["requested_at"]) == (
        "2025-10-26 02:50:00",
        "2025-10-26 02:10:00",
    )
    assert after["epoch_ms"] - before["epoch_ms"] == 20 * 60 * 1000


def test_days_are_the_sites():
    check(
        hit("192.0.2.1", "2025-03-12 20:00:59", "/a"),
        {"requested_at": "2025-03-13 01:30:59"},
        timezone="+05:30",
    )


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"keep_query": True}, {"page": "/a?x=1&id=2&y=3"}),
        ({"keep_query": ["y", "id"]}, {"page": "/a?y=3&id=2"}),
        ({"keep_query": ["id"], "include_pages": ["/a"]}, {"kind": "other"}),
        ({"exclude_ips": ["192.0.2.0/24"]}, {"kind": "excluded", "page": None}),
        ({"exclude_pages": ["/a?x=*"]}, {"kind": "excluded"}),
        ({"exclude_pages": ["/?", "/[a]", "/_", "/%"]}, {"kind": "page"}),
        ({"asset_paths": ["/*"]}, {"kind": "asset"}),
        ({"page_statuses": ["300-399"]}, {"kind": "other"}),
    ],
)
def test_settings(settings, expected):
    check(line("GET /a?x=1&id=2&y=3 HTTP/1.1"), expected, **settings)


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ('"{}"', {"host": None}),
        ('["www.example.com"] {}', {"host": "www.example.com"}),
        ('{} "prefetch;prerender"', {"kind": "excluded", "hint": "prefetch"}),
    ],
)
def test_litespeed_and_a_logged_purpose(form, expected):
    line = '192.0.2.1 - - [12/Mar/2025:10:00:00 +0000] "GET /a HTTP/2" 200 5 "-" "An agent"'
    check(form.format(line), {"ip": "192.0.2.1", "user_agent": "An agent", "page": "/a"} | expected)
