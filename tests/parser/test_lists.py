"""A site's lists add to the built-in ones."""

import pytest
from hivetrail_parser.batch import Parser
from hivetrail_parser.erasures import key_of
from parsing import check, options, parse
from support import hit

AT = "2025-03-12 10:00:00"
OWN_LISTS = {
    "exclude_pages": ["/wp-admin/*"],
    "asset_extensions": ["skin"],
    "download_extensions": ["mp4"],
    "include_pages": ["*", "/health"],
}


@pytest.mark.parametrize(
    ("target", "kind", "without_ours"),
    [
        ("/wp-admin/edit.php", "excluded", "excluded"),
        ("/feed/", "excluded", "page"),
        ("/health", "page", "page"),
        ("/a.skin", "asset", "asset"),
        ("/a.css", "asset", "page"),
        ("/a.mp4", "download", "download"),
        ("/install.sh", "download", "page"),
        ("/thumb?name=a.jpg&size=2", "asset", "page"),
        ("/index.php?title=File:a.jpg", "page", "page"),
        ("/.env", "other", "page"),
    ],
)
def test_kinds(target, kind, without_ours):
    check(hit("192.0.2.1", AT, target), {"kind": kind}, **OWN_LISTS)
    check(hit("192.0.2.1", AT, target), {"kind": without_ours}, **OWN_LISTS, builtin_rules=False)


@pytest.mark.parametrize(
    ("peer", "client", "without_ours"),
    [
        ("198.51.100.7", "192.0.2.1", "192.0.2.1"),
        ("172.70.0.1", "192.0.2.1", "172.70.0.1"),  # Cloudflare
        ("10.0.0.1", "192.0.2.1", "10.0.0.1"),
        ("203.0.113.9", "203.0.113.9", "203.0.113.9"),
    ],
)
def test_proxies(peer, client, without_ours):
    line = hit(peer, AT, "/", more=' "192.0.2.1"')
    check(line, {"ip": client}, trusted_proxies=["198.51.100.7"])
    check(line, {"ip": without_ours}, trusted_proxies=["198.51.100.7"], builtin_rules=False)


@pytest.mark.parametrize(
    ("agent", "crawler"),
    [
        ("Overcast/3.0 (+http://overcast.fm/; iOS podcast app)", None),
        ("AntennaPod/3.5.0", None),
        ("Overcast/1.0 Podcast Sync (3 subscribers; +http://overcast.fm/)", "Overcast"),
        ("linkwatch/0.8.1", "linkwatch"),
        ("Firefox/120.0", None),
        ("Mozilla/5.0 (X11) Chrome/120.0 Safari/537.36 Google-Checks", "Google-Checks"),
    ],
)
def test_apps_and_programs(agent, crawler):
    check(hit("192.0.2.1", AT, "/a.mp3", agent=agent), {"crawler": crawler})


def test_a_log_read_in_place_loses_the_lines_of_erased_people():
    erasures = {
        "salt": "s",
        "until": {key_of("s", "ip", "192.0.2.1"): 2**41},
        "visitor_settings": [],
    }
    lines = [hit("192.0.2.1", AT, "/"), hit("192.0.2.2", AT, "/"), "junk 192.0.2.1\n"]
    rows = parse(lines, Parser(options().replace(erasures=erasures)))
    assert [row["outcome"] for row in rows] == ["erased", "request", "erased"]
