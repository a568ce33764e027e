"""June 2026: frameworks, challenges, apps and roaming addresses, amid people and scrapers."""

import json

import pytest
from support import IPHONE, OWN, UA, hit, later

NEW = UA.replace("120", "148")
GOOGLE, DAY = "https://www.google.com/", "2026-06-10"
START = f"{DAY} 10:00:00"


def lines_of(ip, rows, agent=NEW, start=START):
    """Each row is seconds, a request that may start with its status, and a referrer."""
    found = []
    for seconds, request, referrer, *more in rows:
        status, request = (request[:3], request[4:]) if request[0].isdigit() else (200, request)
        referrer = OWN + referrer if referrer[0] == "/" else referrer
        trailing = "".join(f' "{field}"' for field in more)
        found.append(
            hit(ip, later(start, seconds), request, status, referrer, agent, more=trailing)
        )
    return found


def landing(url, referrer=GOOGLE, at=0):
    return [(at, url, referrer), (at, "/s.css", url), (at + 1, "/l.png", url)]


PUZZLE = "/.within.website/x/cmd/anubis"
# Each visitor's requests, and the pages that it saw.
VIEWS = {
    "a service worker stores pages": (
        [*landing("/a"), (3, "/sw.js", "/a"), (9, "/b", "/sw.js"), (15, "/thanks?v=1", "/sw.js")],
        ["/a"],
    ),
    "an extension reads robots.txt": (
        [*landing("/a"), (2, "/robots.txt", "-"), (40, "/b", "/a")],
        ["/a", "/b"],
    ),
    "a crawler begins with it": ([(0, "/robots.txt", "-"), *landing("/a", "-", at=5)], []),
    "a CDN's challenge ends in a post": (
        [(0, "POST /a", "/a?__cf_chl_tk=x"), *landing("/a")[1:], (30, "/b", "/a")],
        ["/a", "/b"],
    ),
    "so does one that keeps the referrer": ([(0, "POST /a", GOOGLE), *landing("/a")[1:]], ["/a"]),
    "a puzzle is solved": (
        [
            *((0, "/a", GOOGLE), (0, f"{PUZZLE}/main.mjs", "/a")),
            *((12, f"302 {PUZZLE}/api/pass-challenge", "/a"), *landing("/a", "/a", at=12)),
        ],
        ["/a"],
    ),
    "a puzzle is not": ([(0, "/a", GOOGLE), (0, f"{PUZZLE}/main.mjs", "/a")], []),
    "SvelteKit": (
        [*landing("/"), (20, "/b/__data.json?x-sveltekit-invalidated=01", "/")],
        ["/", "/b"],
    ),
    "Nuxt prefetches every link": (
        [
            *landing("/"),
            *((1, f"/{name}/_payload.json", "/") for name in "abc"),
            (30, "/pic.jpg", "/b"),
        ],
        ["/", "/b"],
    ),
    "Gatsby": ([*landing("/"), (20, "/page-data/b/page-data.json", "/")], ["/", "/b"]),
    "a hovered link that is then opened": (
        [
            *landing("/a"),
            *((at, path, "/a", "prefetch") for at, path in ((5, "/b"), (9, "/c"), (14, "/b"))),
            (15, "/pic.jpg", "/b"),
        ],
        ["/a", "/b"],
    ),
    "a search as one types": (
        [
            *landing("/find"),
            *((10, "/find?q=o", "/find"), (11, "/find?q=oo", "/find?q=o")),
            (13, "/find?q=oolong", "/find?q=oo"),
        ],
        ["/find", "/find"],
    ),
    "referrers cut down to the origin": (
        [
            *((0, "/a", GOOGLE), (0, "/s.css", "/"), (0, "/l.png", "/"), (1, "/basket", "/")),
            *((30, "/b", "/"), (31, "/basket", "/")),
        ],
        ["/a", "/b"],
    ),
    "a page reloads itself": (
        [*landing("/a"), *((at, "/a", "/a") for at in (1200, 2401, 3601))],
        ["/a"],
    ),
    "a person follows a link to the page that they are on": (
        [*landing("/a"), *((at, "/a", "/a") for at in (10, 50, 62))],
        ["/a"] * 4,
    ),
    "the staff's pages": (
        [*landing("/a"), (20, "/wp-admin/edit.php", "/a"), (40, "/cpsess12/frontend/", "-")],
        ["/a"],
    ),
    "a catch-all answers a scanner": (
        [(n * 7, path, "-") for n, path in enumerate(("/phpinfo.php", "/a.php", "/shell.php"))],
        [],
    ),
    "a class behind one address": (
        [
            *(
                row
                for n in range(10)
                for row in landing("/lesson", "https://class.example.org/", n * 4)
            ),
            *((n * 4 + 1, f"/task-{n}", "/lesson") for n in range(10)),
        ],
        [page for n in range(10) for page in ("/lesson", f"/task-{n}")],
    ),
}
SOURCES = {
    ("/", IPHONE.replace("Safari/604.1", "Instagram 380.0.0.1.2")): ("social", "instagram", None),
    ("/?fbclid=a1", NEW): ("social", "facebook", None),
    ("/?mtm_source=letter&mtm_medium=email&mtm_campaign=may", NEW): ("email", "letter", "may"),
    ("/?pk_campaign=june", NEW): ("campaign", "(not set)", "june"),
    ("/?ref=producthunt", NEW): ("referral", "producthunt", None),
    ("/?ref=blog.example.org", NEW): ("referral", "example.org", None),
    ("/?ref=main", NEW): ("direct", "(direct)", None),
    ("/?utm_source=openai", NEW): ("ai", "chatgpt", None),
}
ADVERT, ORDER = "/shop?gclid=1", "/thanks?order=41"
ROAMING, TWINS = NEW.replace("148", "147"), NEW.replace("148", "146")


def crowd():
    for n in range(30):
        start = later(f"{DAY} 09:00:00", n * 600)
        yield from lines_of(f"10.60.0.{n}", landing("/"), start=start)
        yield from lines_of(f"10.60.1.{n}", [(0, "/", "-")], start=start)


LOGS = {
    "todays_web.log": [
        *crowd(),
        *(
            line
            for n, (rows, _) in enumerate(VIEWS.values())
            for line in lines_of(f"10.61.0.{n}", rows)
        ),
        *(
            line
            for n, (url, agent) in enumerate(SOURCES)
            for line in lines_of(f"10.62.0.{n}", landing(url, "-"), agent)
        ),
        *lines_of("10.63.0.1", landing(ADVERT), ROAMING),
        *lines_of("10.63.0.2", [(90, "/till", ADVERT), (120, "302 POST /order", "/till")], ROAMING),
        *(line for n in (3, 4) for line in lines_of(f"10.63.0.{n}", landing("/sale"), TWINS)),
        *lines_of("10.63.0.5", landing("/till", "/sale", at=90), TWINS),
        *lines_of("2001:db8:6:1::a", landing("/six")),
        *lines_of("2001:db8:6:1::b", [(86400, "/six", "-")]),
        *lines_of("2001:db8:6:2::a", landing("/six")),
        *lines_of(
            "10.64.0.1",
            [
                *(*landing("/till"), (30, "302 POST /till", "/till"), (31, ORDER, "/till")),
                *((9000, ORDER, "/till"), (3 * 86400, ORDER, "-")),
                *((5 * 86400, "/till", "-"), (5 * 86400 + 30, "302 POST /till", "/till")),
                (5 * 86400 + 31, ORDER, "/till"),
            ],
        ),
        *lines_of(
            "10.65.0.1",
            [
                *(*landing("/menu"), (1, "/shown.pdf", "/menu"), (4, "206 /shown.pdf", "/menu")),
                (30, "/saved.pdf", "/menu"),
            ],
        ),
    ]
}


@pytest.mark.parametrize("name", VIEWS)
def test_which_pages_were_seen(rows, name):
    seen = rows("pageviews", "viewed_at step page", ip=f"10.61.0.{list(VIEWS).index(name)}")
    assert [page for _, _, page in seen] == VIEWS[name][1]


def test_the_crowd_is_parted(rows):
    assert len(rows("visits", "ip", ip=lambda ip: ip.startswith("10.60.0."), is_proven=True)) == 30
    assert rows("visits", "ip", ip=lambda ip: ip.startswith("10.60.1.")) == []


@pytest.mark.parametrize("number", range(len(SOURCES)))
def test_sources_with_no_referrer(rows, number):
    found = rows("visits", "channel source campaign", ip=f"10.62.0.{number}")
    assert found == [list(SOURCES.values())[number]]


def test_a_visit_goes_on_from_a_new_address_unless_two_could_be_meant(rows):
    visits = rows("visits", "ip pageviews channel conversions", ip=lambda ip: ip[:6] == "10.63.")
    assert visits == [
        ("10.63.0.1", 2, "paid_search", 1),
        ("10.63.0.3", 1, "search", 0),
        ("10.63.0.4", 1, "search", 0),
        ("10.63.0.5", 1, "direct", 0),
    ]


def test_an_ipv6_address_may_rotate_in_its_network(rows):
    assert rows("visits", "ip is_new", entry_page="/six") == [
        ("2001:db8:6:1::a", True),
        ("2001:db8:6:1::b", False),
        ("2001:db8:6:2::a", True),
    ]


def test_a_thank_you_page_converts_again_only_after_another_order(rows):
    assert [count for _, count in rows("visits", "started_at conversions", ip="10.64.0.1")] == [
        1,
        0,
        0,
        1,
    ]
    assert rows("visits", "conversions", ip="10.61.0.0") == [0]


def test_one_search_and_one_download(rows):
    assert rows("mart_site_search_daily", "term searches", dt=DAY) == [("oolong", 1)]
    assert rows("mart_downloads_daily", "path downloads", dt=DAY) == [("/saved.pdf", 1)]


def test_explain_gives_the_reasons(site):
    said = site.cli("explain", "--ip", "10.60.1.7").stdout
    assert "was a bot (fetched no assets)" in said and "+4 It loaded no page whole" in said

    options = ("--ip", "10.61.0.0", "--day", DAY, "--format", "json")
    [entry] = json.loads(site.cli("explain", *options).stdout)
    assert (entry["verdict"], [sign["sign"] for sign in entry["signs"]]) == (
        "proven person",
        ["proven"],
    )
    outcomes = [line["outcome"] for line in entry["lines"]]
    assert outcomes == ["pageview", "asset", "asset", "asset", "background", "background"]
    assert "no request from 10.99.0.1" in site.cli("explain", "--ip", "10.99.0.1", code=1).stderr
