"""August 2025: requests that look like pages, and which of them people asked for."""

import pytest
from support import OWN, hit, later

SETTINGS = {"page_rewrites": {"/product/*": "/product/:id", "*/index.html": "*/"}}
# For each visitor: seconds, request, the page that referred it, and whether it is a view.
CASES = {
    "loaded twice": [(0, "/?a=1", None, True), (2, "/?a=1", None, False), (5, "/?a=1", None, True)],
    "calls as the page loads": [
        (0, "/app", None, True),
        (1, "/api/me", "/app", False),
        (2, "/strings/en", "/app", False),
        (5, "/contact", "/app", True),
    ],
    "a quick click that is followed up": [
        (0, "/menu", None, True),
        (1, "/tea", "/menu", True),
        (1, "/tea.css", "/tea", False),
    ],
    "a quick redirect": [
        (0, "/door", None, True),
        (1, "302 /in", "/door", False),
        (1, "/hall", "/door", True),
    ],
    "ten links prefetched": [
        (0, "/news", None, True),
        *((1, f"/story-{name}", "/news", False) for name in "abcdefghij"),
    ],
    "a page calls itself": [
        (0, "/post", None, True),
        (9, "/post?sync=1", "/post", False),
        (40, "/post?print=1", "/post", True),
    ],
    "a second search, and the next page": [
        (0, "/find?q=a", None, True),
        (4, "/find?q=b", "/find?q=a", True),
        (8, "/find?page=2&q=b", "/find?q=b", True),
    ],
    "a framework fetches pages as data": [
        (0, "/home", None, True),
        (1, "/one?_rsc=x", "/home", False),
        (20, "/two?_rsc=x", "/home", False),
        (21, "/three?_rsc=x", "/home", False),
        (45, "/four?_rsc=y", "/home", True),
        (90, "/_next/data/b1/five.json", "/four", True),
    ],
    **{
        f"comments that load after {delay} s": [
            (0, f"/entry-{name}", None, True),
            (delay, f"/entry-{name}?comments=7", f"/entry-{name}", False),
        ]
        for name, delay in zip("abcd", (3, 4, 5, 60), strict=True)
    },
    "an open tab reloads itself": [
        (0, "/board.css", None, False),
        *((n * 300 + n % 2, "/board", None, n == 0) for n in range(15)),
    ],
}
START = "2025-08-01 10:00:00"


def line(number, seconds, request, referrer, _):
    status, _, target = request.rpartition(" ")
    referrer = OWN + referrer if referrer else "-"
    return hit(f"10.8.0.{number}", later(START, seconds), target, status or 200, referrer)


LOGS = {
    "background.log": [
        *(line(number, *row) for number, case in enumerate(CASES.values()) for row in case),
        *(
            hit("10.8.1.1", later("2025-08-05 10:00:00", n * 10), path)
            for n, path in enumerate(
                ("/product/1", "/product/2?a=b", "/guide/index.html", "/cart.jsp;jsessionid=A1")
            )
        ),
        "a.example.com " + hit("10.8.2.1", "2025-08-07 10:00:00", "/"),
        "b.example.com " + hit("10.8.2.1", "2025-08-07 10:00:30", "/"),
        hit("10.8.3.1", "2025-08-09 10:00:00", "/talk.mp3", size=900_000),
        hit("10.8.3.2", "2025-08-09 10:00:00", "/talk.mp3", 206, size=400),
        hit("10.8.3.3", "2025-08-09 10:00:00", "/talk.mp3", 206, size=90_000),
        hit("10.8.3.4", "2025-08-09 10:00:00", "/other.mp3", 206, size=2),
    ]
}


@pytest.mark.parametrize("name", CASES)
def test_which_are_views(rows, name):
    expected = [later(START, seconds) for seconds, _, _, is_view in CASES[name] if is_view]
    assert rows("pageviews", "viewed_at", ip=f"10.8.0.{list(CASES).index(name)}") == expected


def test_the_rest_are_background(rows):
    # One repeat, 2 + 10 + 1 + 3 + 4 calls, and 14 polls.
    assert rows("mart_line_audit", "line_count", dt="2025-08-01", outcome="background") == [35]


def test_names_of_pages(rows):
    assert rows("mart_pages_daily", "page pv", dt="2025-08-05") == [
        ("/cart.jsp", 1),
        ("/guide/", 1),
        ("/product/:id", 2),
    ]
    assert rows("pageviews", "page", viewed_at=later(START, 90)) == ["/five"]


def test_hosts_stay_apart(rows):
    hosts = [("a.example.com", "b.example.com")]
    assert rows("mart_transitions_daily", "from_host to_host", dt="2025-08-07") == hosts
    assert rows("visits", "host exit_host", dt="2025-08-07") == hosts
    assert rows("mart_navigation_daily", "host", dt="2025-08-07") == list(hosts[0])


def test_a_probe_of_a_range_is_no_download(rows):
    assert rows("mart_downloads_daily", "path downloads", dt="2025-08-09") == [("/talk.mp3", 2)]
