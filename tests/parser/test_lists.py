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
        ("100.117.0.1", "192.0.2.1", "100.117.0.1"),  # Alibaba
        ("2a02:26f0:1::1", "192.0.2.1", "2a02:26f0:1::1"),  # Akamai
        ("35.191.0.1", "192.0.2.1", "35.191.0.1"),  # Google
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


@pytest.mark.parametrize(
    ("peer", "header"),
    [
        ("130.211.0.9", "192.0.2.1,203.0.113.80"),
        ("35.191.0.1", "198.51.100.66, 192.0.2.1, 203.0.113.80"),  # the visitor wrote the first
        ("10.0.0.1", "192.0.2.1, 203.0.113.80, 35.191.0.1"),
        ("35.191.0.1", "192.0.2.1, 172.70.0.1, 203.0.113.80"),  # Cloudflare in front of it
    ],
)
def test_googles_balancer_adds_the_sites_own_address(peer, header):
    check(hit(peer, AT, "/", more=f' "{header}"'), {"ip": "192.0.2.1"})


@pytest.mark.parametrize(
    ("host", "kind"),
    [
        *(
            (host, "page")
            for host in ("example.com", "a.www.example.com", "10.0.0.1", "web", "a.svc")
        ),
        *((host, "excluded") for host in ("example.org", "notexample.com", "shop.example.com")),
    ],
)
def test_another_sites_lines_are_excluded(host, kind):
    check(f"{host} " + hit("192.0.2.1", AT, "/"), {"kind": kind}, hosts=["www.example.com"])


def test_cloudflares_own_look_ups_are_no_errors():
    line = hit("192.0.2.1", AT, "/", 504, agent="nginx-ssl early hints")
    check(line, {"kind": "excluded", "hint": "elsewhere"})
    entry = '{"ClientRequestURI":"/","EdgeStartTimestamp":1741773600,"ClientRequestSource":"%s"}\n'
    rows = parse([entry % "earlyHintsCache", entry % "eyeball"])
    assert [row["outcome"] for row in rows] == ["skipped", "request"]


@pytest.mark.parametrize(
    ("query", "campaign"),
    [
        ("utm_campaign=caf%E9s", "cafés"),
        ("utm_campaign=promo%E7%E3o", "promoção"),
        ("utm_campaign=%E9t%E9+2025", "été 2025"),
        ("utm_campaign=%B4%BA%BD%DAsale", "春节sale"),
        ("utm_campaign=%B2%E8", "茶"),
        ("gclid=1&gad_campaignid=2211", "2211"),
        ("gad_campaignid=2211&utm_campaign=spring", "spring"),
    ],
)
def test_campaigns(query, campaign):
    check(hit("192.0.2.1", AT, f"/?{query}"), {"utm_campaign": campaign})


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("a%208.8.4.4", "a%200.0.0.0"),
        ("a%25208%252E8%252e4%252E4&b", "a%25200.0.0.0&b"),
        ("ip.8.8.4.4.", "ip.0.0.0.0."),
        ("pool-8-8-4-4.example", "pool-0.0.0.0.example"),
        ("is%202001%3Adb8%3A%3A7", "is%200.0.0.0"),
        ("18.8.4.4,8.8.4.41,2001:db8::77", "18.8.4.4,8.8.4.41,2001:db8::77"),
    ],
)
def test_an_erased_address_is_found_however_it_is_written(text, left):
    until = {key_of("salt", "ip", address): 2**42 for address in ("8.8.4.4", "2001:db8::7")}
    erasures = {"salt": "salt", "until": until, "visitor_settings": []}
    parser = Parser(options().replace(erasures=erasures))
    assert parse(hit("192.0.2.1", AT, f"/?{text}"), parser)[0]["query"] == left
