"""May 2025: goals and funnels."""

from urllib.parse import quote

import pytest
from support import GOOGLEBOT, OWN, hit, walk

AWKWARD = "it's;100%\\{{ 茶_ }}${x}"
SETTINGS = {
    "goals": {
        "order": {"match": "POST /order", "value": 20},
        "pixel": "/t/buy.gif",
        "thanks": "/thanks*",
        "register": "/member.php?mod=register*",
        f"{AWKWARD}*/set": {"match": f"/{AWKWARD}*", "value": 0.5},
    },
    "funnels": {
        "buy": ["/item/*", "/cart", "POST /order"],
        "read": ["/read/*", "/read/*", "/read/*"],
        "long": [f"/s{n}" for n in range(16)],
        AWKWARD: [f"/{AWKWARD}*", "/never"],
    },
}
ITEM, CART, ORDER = "/item/1", "/cart", "POST /order"
# Requests and the seconds between them, then steps reached and the steps gone back from.
JOURNEYS = {
    "complete": ([ITEM, "/other", CART, ORDER], 20, (3, None)),
    "in one second": ([ITEM, CART, ORDER], 0, (3, None)),
    "out of order in one second": ([CART, ITEM, ORDER], 0, (1, None)),
    "out of order": ([ORDER, CART, ITEM], 20, (1, None)),
    "repeated": ([ITEM, ITEM, CART, CART], 20, (2, None)),
    "lost": ([ITEM, CART, ITEM], 20, (2, "2")),
    "second attempt": ([ITEM, CART, ITEM, CART, ORDER, ORDER], 20, (3, "2")),
    "wrong method": ([ITEM, CART, "/order"], 20, (2, None)),
    "never entered": ([CART, ORDER], 20, None),
}
ONLY_THE_LAST_TWO_CONVERT = [
    [(30, "HEAD /thanks")],
    [(30, "OPTIONS /thanks")],
    [(1, "/thanks")],  # prefetched
    [(30, "/thanks.css")],
    [(1, "/t/buy.gif")],
    [(30, "POST /cart"), (31, "/thanks")],
]
DAY = "2025-05-01"
LOGS = {
    "conversions.log": [
        *(
            line
            for n, (requests, every, _) in enumerate(JOURNEYS.values())
            for line in walk(f"10.5.0.{n}", f"{DAY} 10:00:00", requests, every)
        ),
        *walk("10.5.0.99", f"{DAY} 10:00:00", [ITEM, CART, ORDER], agent=GOOGLEBOT),
        *walk("10.5.1.1", "2025-05-05 23:59:30", [ITEM, CART, ORDER]),
        *walk("10.5.2.1", "2025-05-09 10:00:00", ["/a", ORDER], every=1799),
        *walk("10.5.2.2", "2025-05-09 10:00:00", ["/a?gclid=1", ORDER], every=3 * 3600),
        *walk("10.5.2.7", "2025-05-07 10:00:00", ["/a", ORDER], every=2 * 86400),
        *walk("10.5.2.3", "2025-05-09 10:00:00", [ORDER, "/a"]),
        hit("10.5.2.4", "2025-05-09 10:00:00", "/a"),
        hit("10.5.2.4", "2025-05-09 10:00:10", ORDER, 402),
        hit("10.5.2.5", "2025-05-09 10:00:00", "/member.php?mod=register&x=1"),
        hit("10.5.2.6", "2025-05-09 10:00:00", "/member.php?mod=logging"),
        *(
            hit(f"10.5.5.{n}", f"2025-05-21 10:00:{seconds:02}", request, referrer=f"{OWN}/cart")
            for n, requests in enumerate(ONLY_THE_LAST_TWO_CONVERT)
            for seconds, request in [(0, "/cart"), *requests]
        ),
        *walk("10.5.3.1", "2025-05-13 10:00:00", ["/read/1", "/read/2"]),
        *walk("10.5.3.2", "2025-05-13 10:00:00", [f"/s{n}" for n in range(16)]),
        hit("10.5.4.1", "2025-05-17 10:00:00", quote(f"/{AWKWARD}/more")),
        hit("10.5.4.2", "2025-05-17 10:00:00", quote(f"/{AWKWARD.replace('_', 'x')}")),
    ]
}


@pytest.mark.parametrize("number", range(len(JOURNEYS)), ids=list(JOURNEYS))
def test_how_far_a_visit_got(rows, number):
    expected = list(JOURNEYS.values())[number][2]
    [visit] = rows("visits", "visit_id", ip=f"10.5.0.{number}")
    assert rows("visit_funnels", "steps_reached went_back_from", visit_id=visit) == (
        [expected] if expected else []
    )


def test_funnel_steps(rows):
    columns = "step step_name visits visitors dropped went_back rate_from_first rate_from_previous"
    assert rows("mart_funnels_daily", columns, dt=DAY) == [
        (1, "/item/*", 8, 8, 2, 0, 1, None),
        (2, "/cart", 6, 6, 3, 2, 0.75, 0.75),
        (3, "POST /order", 3, 3, 0, 0, 0.375, 0.5),
    ]


def test_a_goal_converts_once_a_visit(rows):
    # All who posted an order, but for the bot.
    assert rows("mart_goals_daily", "goal conversions visitors revenue", dt=DAY) == [
        ("order", 6, 6, 120)
    ]


def test_a_conversion_after_midnight_counts_on_the_day_of_its_visit(rows):
    assert rows("mart_funnels_daily", "visits", dt="2025-05-05") == [1, 1, 1]
    assert rows("mart_goals_daily", "dt", dt=lambda dt: "2025-05-05" <= dt <= "2025-05-06") == [
        "2025-05-05"
    ]


def test_which_actions_belong_to_a_visit(rows):
    assert rows("visits", "ip revenue", dt="2025-05-09", conversions=1) == [
        ("10.5.2.1", 20),
        ("10.5.2.2", 20),  # after a pause
        ("10.5.2.3", 20),  # it led to the visit
        ("10.5.2.5", 0),
    ]
    assert rows("visits", "conversions", ip="10.5.2.7") == [0]
    credited = rows("mart_attribution_daily", "revenue", dt="2025-05-09", channel="paid_search")
    assert credited == [20, 20, 20]  # by each model


def test_what_no_person_did_converts_nothing_and_a_pixel_does(rows):
    assert rows("visits", "ip", dt="2025-05-21", conversions=1) == ["10.5.5.4", "10.5.5.5"]


def test_one_action_serves_one_step_and_unreached_steps_have_rows(rows):
    assert rows("mart_funnels_daily", "step visits went_back", funnel="read") == [
        (1, 1, 0),
        (2, 1, 0),
        (3, 0, 0),
    ]


def test_sixteen_steps(rows):
    assert rows("mart_funnels_daily", "visits", funnel="long") == [1] * 16


def test_punctuation_in_patterns_and_names_is_literal(rows):
    assert rows("mart_goals_daily", "goal conversions revenue", dt="2025-05-17") == [
        (f"{AWKWARD}*/set", 1, 0.5)
    ]
    assert rows("mart_funnels_daily", "step_name visits", funnel=AWKWARD) == [
        (f"/{AWKWARD}*", 1),
        ("/never", 0),
    ]


def test_a_step_that_matches_nothing_is_pointed_out(site, capsys):
    from hivetrail.build.reading import reading
    from hivetrail.cli.run_summary import point_out_unmatched
    from hivetrail.settings.file import read_settings

    with reading(site.site, "test", site.engine) as (engine, _):
        point_out_unmatched(engine, read_settings(site.site))
    assert (
        capsys.readouterr().err
        == f"Step 2 of the funnel {AWKWARD} (/never) matches nothing in any visit.\n"
    )
