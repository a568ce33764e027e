"""August 2026: views, times and events that the snippet reports, and the site's own dimensions."""

import json

import pytest
from support import GOOGLEBOT, OWN, UA, beacon, hit, later

from hivetrail.build.reading import reading
from hivetrail.dashboard.address import Address
from hivetrail.dashboard.board import Board
from hivetrail.dashboard.queries import Asker
from hivetrail.dashboard.view import View

SETTINGS = {
    "goals": {"sale": "event:sale", "joined": {"match": "event:join*", "value": 3}},
    "funnels": {"wish": ["/toy", "event:wish", "/basket"]},
    "dimensions": {
        "plan": {"parameter": "plan"},
        "group": {"cookie": "ab"},
        "cache": {"field": "upstream_cache_status"},
    },
    "segments": {"pros": "plan = 'pro'"},
}
GOOGLE = "https://www.google.com/"


def view(page, **more):
    return beacon("view", page, **more)


def lines(ip, start, steps, **fields):
    """Each step is its second, its request and perhaps its referrer. Beacons are answered 404."""
    return [
        hit(
            ip,
            later(start, second),
            request,
            404 if "/_ht" in request else 200,
            *referrer,
            **fields,
        )
        for second, request, *referrer in steps
    ]


def json_line(ip, moment, url, **more):
    logged = {"time": f"{moment}Z", "ip": ip, "url": url, "status": 200, "user_agent": UA}
    return json.dumps(logged | more) + "\n"


A, B = f"{OWN}/a", f"{OWN}/b"
# The steps, and then the views: each page with its seconds after the start.
JOURNEYS = {
    "logged": ([(0, "/a"), (1, view("/a"))], [("/a", 0)]),
    "logged with tags": ([(0, "/a?utm_source=x"), (1, view("/a"))], [("/a", 0)]),
    "beacon written first": ([(0, view("/a")), (0, "/a"), (9, "/b")], [("/a", 0), ("/b", 9)]),
    "slow page": ([(0, "/a"), (50, view("/a"))], [("/a", 0)]),
    "cached": ([(0, view("/a"))], [("/a", 0)]),
    "snippet twice": ([(0, view("/a")), (1, view("/a"))], [("/a", 0)]),
    "routes": (
        [(0, "/a"), (1, view("/a")), (20, view("/b", r=A)), (40, view("/a", r=B))],
        [("/a", 0), ("/b", 20), ("/a", 40)],
    ),
    "back, with the first beacon lost": (
        [(0, "/a"), (20, "/b", A), (40, view("/a"))],
        [("/a", 0), ("/b", 20), ("/a", 40)],
    ),
    "two tabs": (
        [(0, "/a"), (3, "/b"), (4, view("/a")), (5, view("/b"))],
        [("/a", 0), ("/b", 3)],
    ),
    "reloaded from the cache": (
        [(0, "/a"), (1, view("/a")), (30, view("/a"))],
        [("/a", 0), ("/a", 30)],
    ),
    "prefetched, and opened later": (
        [(0, "/a"), (1, view("/a")), (1, "/b?_rsc=1", A), (40, view("/b", r=A)), (41, "/x.js", B)],
        [("/a", 0), ("/b", 40)],
    ),
    "fetched as data on a click": (
        [(0, "/a"), (1, view("/a")), (20, "/b?_rsc=1", A), (20, view("/b", r=A))],
        [("/a", 0), ("/b", 20)],
    ),
    "a cached page's own call": ([(0, view("/a")), (1, "/basket-count", A)], [("/a", 0)]),
    "a call before the beacon": ([(0, "/a"), (0, "/a?sync", A), (1, view("/a"))], [("/a", 0)]),
    "routes in the fragment": (
        [(0, "/"), (1, view("/#/home")), (20, view("/#/cart"))],
        [("/", 0), ("/#/cart", 20)],
    ),
    "not pages": (
        [(0, view("/a")), (10, view("/wp-admin/")), (20, view("/feed")), (30, view("junk"))],
        [("/a", 0)],
    ),
}
START = "2026-08-03 10:00:00"
LOGS = {
    "beacons.log": [
        *(
            line
            for n, (steps, _) in enumerate(JOURNEYS.values())
            for line in lines(f"10.18.0.{n}", START, steps)
        ),
        *lines("10.18.1.1", "2026-08-05 23:59:59", [(0, "/a"), (2, view("/a"))]),
        *lines("10.18.2.1", "2026-08-08 10:00:00", [(0, view("/a?utm_campaign=sun", r=GOOGLE), A)]),
        *lines("10.18.2.2", "2026-08-08 10:00:00", [(0, view("/a", r=GOOGLE), A)]),
        *lines("10.18.2.3", "2026-08-08 10:00:00", [(0, view("/a"), A)]),
        *(
            line
            for n, leaves in enumerate(
                [
                    [(50, "/b", 25)],
                    [(30, "/b", 10), (200, "/b", 70)],  # came back to the tab
                    [(50, "/b", 9999)],
                    [(4000, "/b", 3000)],
                    [(50, "/a", 25)],
                ]
            )
            for line in lines(
                f"10.18.3.{n}",
                "2026-08-10 10:00:00",
                [(0, "/a"), (20, "/b"), *((s, beacon("leave", u, v=v)) for s, u, v in leaves)],
            )
        ),
        *lines(
            "10.18.4.1",
            "2026-08-12 10:00:00",
            [
                (0, "/toy"),
                (10, beacon("wish", "/toy", colour="red", mail="ann@example.org", token="hush")),
                (10, "/basket"),
                (20, beacon("sale", "/basket", v="19.90", id="A1")),
                (30, beacon("sale", "/basket", v="19.90", id="A1")),
                (40, beacon("sale", "/basket", v="Infinity", id="A2")),
                (50, beacon("join club", "/basket")),
                (60, beacon("<b>", "/basket")),
                (70, beacon("x" * 65, "/basket")),
            ],
        ),
        *lines(
            "10.18.4.2",
            "2026-08-12 10:00:00",
            [(0, "/toy"), (10, "/basket"), (10, beacon("wish", "/basket")), (20, view("/order"))],
        ),
        *lines("10.18.4.3", "2026-08-12 10:00:00", [(0, beacon("sale", "/toy", v=5))]),
        *lines(
            "10.18.4.4",
            "2026-08-12 10:00:00",
            [(0, view("/toy")), (9, beacon("sale", "/toy", v=5))],
            agent=GOOGLEBOT,
        ),
        *lines(
            "10.18.5.1",
            "2026-08-14 10:00:00",
            [(0, "/toy"), *((n, beacon("sale", "/toy", v=1, id=n)) for n in range(4001))],
        ),
        *lines(
            "10.18.6.1",
            "2026-08-17 10:00:00",
            [(0, view("/a")), (20, "/b?plan=pro"), (40, "/c?plan=free"), (4000, view("/a"))],
        ),
        *lines(
            "10.18.6.2", "2026-08-17 10:00:00", [(0, "/a"), (9, beacon("pick", "/a", plan="pro"))]
        ),
        *lines("10.18.6.3", "2026-08-17 10:00:00", [(0, view("/a?plan=ann%40example.org"))]),
        json_line("10.18.6.4", "2026-08-17T10:00:00", "/a", upstream_cache_status="HIT"),
        json_line("10.18.6.4", "2026-08-17T10:00:01", "/_ht?e=view&u=/a", cookie="id=1; ab=B%202"),
        json_line("10.18.6.4", "2026-08-17T10:00:30", "/b", upstream_cache_status="MISS"),
    ]
}


@pytest.mark.parametrize("number", range(len(JOURNEYS)), ids=list(JOURNEYS))
def test_each_view_counts_once(rows, number):
    expected = [(later(START, s), page) for page, s in list(JOURNEYS.values())[number][1]]
    assert rows("pageviews", "viewed_at page", ip=f"10.18.0.{number}") == expected


def test_a_beacon_after_midnight_is_still_its_pages(rows):
    assert rows("pageviews", "dt", ip="10.18.1.1") == ["2026-08-05"]


def test_a_cached_landing_has_its_source(rows):
    assert rows("visits", "ip channel campaign is_proven", dt="2026-08-08") == [
        ("10.18.2.1", "campaign", "sun", True),
        ("10.18.2.2", "search", None, True),
        ("10.18.2.3", "direct", None, True),
    ]


def test_the_last_page_gets_the_time_that_its_reader_told(rows):
    assert rows("pageviews", "ip time_on_page stay_seconds", dt="2026-08-10", page="/b") == [
        ("10.18.3.0", 25, 25),
        ("10.18.3.1", 70, 70),
        ("10.18.3.2", 30, 30),  # no more than has passed
        ("10.18.3.3", 1800, 1800),
        ("10.18.3.4", None, 60),
    ]
    assert rows("visits", "duration_seconds", dt="2026-08-10") == [20, 45, 50, 90, 1820]
    assert rows("mart_pages_daily", "exits timed_views", dt="2026-08-10", page="/b") == [(5, 4)]


def test_events_are_peoples_and_have_plain_names(rows):
    assert rows("mart_events_daily", "event events visitors value", dt="2026-08-12") == [
        ("join club", 1, 1, 0),
        ("sale", 3, 1, 39.8),
        ("wish", 2, 2, 0),
    ]
    [visit] = rows("visits", "visit_id", ip="10.18.4.1")
    assert rows("events", "page value properties", visit_id=visit, event="wish") == [
        ("/toy", None, '{"colour":"red","mail":"(email)","token":"(token)"}')
    ]


def test_events_are_goals_and_steps(rows):
    columns = "goal conversions revenue conversion_rate avg_order_value"
    # Neither the report of a view of /order, nor its method, makes it a POST /order.
    assert rows("mart_goals_daily", columns, dt="2026-08-12") == [
        ("joined", 1, 3, 0.5, 3),
        ("sale", 2, 19.9, 0.5, 19.9),
    ]
    assert rows("mart_funnels_daily", "step visits", funnel="wish") == [(1, 2), (2, 2), (3, 1)]


def test_a_beacon_is_no_error_and_every_line_has_its_outcome(rows):
    assert rows("mart_errors_daily", "path", dt=lambda dt: dt[:7] == "2026-08") == []
    assert rows("mart_line_audit", "outcome line_count", dt="2026-08-12") == [
        ("beacon", 9),
        ("bot", 2),
        ("pageview", 5),
    ]


def test_a_flood_of_beacons_is_a_bots(rows):
    assert rows("bot_days", "bot_rule", dt="2026-08-14") == ["rate"]
    assert rows("events", "event", dt="2026-08-14") == []


def test_a_visit_takes_its_first_value_of_each_dimension(rows):
    assert rows("visits", "ip plan group cache", dt="2026-08-17") == [
        ("10.18.6.1", "pro", None, None),
        ("10.18.6.1", None, None, None),
        ("10.18.6.2", "pro", None, None),
        ("10.18.6.3", "(email)", None, None),
        ("10.18.6.4", None, "B 2", "HIT"),
    ]
    figures = "mart_audience_daily", "dimension_value visits"
    assert rows(*figures, dt="2026-08-17", dimension="plan") == [
        ("(email)", 1),
        ("(unknown)", 2),
        ("pro", 2),
    ]
    assert ("pros", 2) in rows(*figures, dt="2026-08-17", dimension="segment")


def test_the_dashboard_lists_an_events_properties(site):
    chosen = Address((("from", "2026-08-12"), ("to", "2026-08-12"), ("event", "wish")))
    with reading(site.site, "test", site.engine) as (engine, built):
        board = Board(View(Asker(engine), built, chosen.choice()), chosen)
        [card] = board.cards_of(board.kind("properties"))
    assert [line.cells[0].text for line in card.lines] == [
        "colour: red",
        "mail: (email)",
        "token: (token)",
    ]
