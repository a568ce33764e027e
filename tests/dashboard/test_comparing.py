"""Comparisons on a log that is simple enough to count by hand."""

import json
import re
from datetime import date, timedelta

import pytest
import requests
from browsing import figures, serving
from support import FIXED, GOOGLEBOT, OWN, hit, later, walk

FIRST = date(2024, 1, 1)  # a Monday


def lines():
    """200 days with a visit at noon that views as many pages as the weekday's number, from 1 to 7.
    A crawler takes 120 pages in each hour of the last 15 days, but the log lacks 3 of them."""
    for n in range(200):
        day = FIRST + timedelta(n)
        yield from walk(f"10.1.0.{n}", f"{day} 12:00:00", [f"/p{k}" for k in range(n % 7 + 1)])
        yield from (
            hit("10.2.0.1", f"{day} {at}", "/", agent=GOOGLEBOT) for at in ("00:10", "23:50")
        )
    for hour in (hour for hour in range(-120, 240) if hour not in (126, 127, 128)):
        at = later("2024-07-09 00:00:00", hour * 3600)
        yield from [hit("10.2.0.1", at, "/", agent=GOOGLEBOT)] * 120
    # On 1 May, 2,100 pages have two views each, and /rare has one. On the 2nd /rare has three.
    for n in range(1400):
        pages = [f"/many/{n % 700 * 3 + k}" for k in range(3)]
        yield from walk(f"10.3.{n // 250}.{n % 250}", later("2024-05-01 01:00:00", n * 30), pages)
    for n, day in enumerate(["01", "02", "02", "02"]):
        yield hit(f"10.4.0.{n}", f"2024-05-{day} 09:00:00", "/rare")
    for n, page in enumerate([*(f"/long/{n}" for n in range(70)), "/done"]):
        at = later("2024-05-03 10:00:00", n * n + 20 * n)
        yield hit("10.5.0.1", at, page, referrer=f"{OWN}/long/{n - 1}" if n else "-")
    yield from walk(
        "10.5.0.1", "2024-05-03 20:00:00", ["/p0", "/p1"], referrer="https://www.bing.com/"
    )
    for n in range(60):
        yield hit(f"10.6.0.{n}", "2024-05-04 10:00:00", f"/p0?utm_source=s{n}")


@pytest.fixture(scope="module")
def box(new_site):
    funnels = {"first": ["/p0", "/p1"], "second": ["/long/0", "/done"]}
    box = new_site(**FIXED, goals={"done": "/done"}, funnels=funnels)
    box.run(box.write("a.log", list(lines())))
    return box


@pytest.fixture(scope="module")
def address(box):
    with serving(box) as address:
        yield address


def test_a_row_far_down_the_earlier_list_is_not_new_and_a_row_that_fell_to_zero_stays(address):
    cards = figures(address, "from=2024-05-02&to=2024-05-02")["cards"]
    [pages] = (card["rows"] for card in cards if card["card"] == "pages")
    changes = {row["key"]: (row["figures"]["pv"], *row["change"].values()) for row in pages}
    assert changes["/rare"] == (3, 3, 1, 200)
    assert changes["/p3"] == (1, 1, 0, None)  # a Thursday's fourth page
    assert changes["/many/0"] == (0, 0, 2, -100)


def test_weeks_are_compared_with_the_same_number_of_days(address):
    """Any seven days on end have 28 views. The earlier period starts on another weekday."""
    query = "from=2024-01-13&to=2024-04-16&compare_from=2024-01-02&compare_to=2024-04-05"
    page = requests.get(f"{address}&{query}").text
    points = json.loads(re.search(r'id="data">(.*?)</script>', page)[1])["trend"]
    found = [(point["pv"], point["compared"], point["is_partial"]) for point in points]
    assert found == [(6 + 7, 2 + 3, True), *[(28, 28, False)] * 13, (1 + 2, 4 + 5, True)]


def test_a_day_with_a_hole_is_left_out_on_both_sides(box, address):
    answer = figures(address, "from=2024-07-16&to=2024-07-18&compare_from=2024-07-13")
    assert answer["compared"]["days_left_out"] == 1
    # Tuesday and Thursday, against Saturday and Monday.
    assert answer["totals"]["pv"] == {
        "value": 9,
        "change": {"now": 6, "before": 7, "amount": -14.3},
    }
    text = box.cli("summary", "--from", "2024-07-14", "--to", "2024-07-18").stdout
    assert "The log has no lines on 2024-07-14 from 6:00 to 9:00." in text


def test_a_journey_is_whole_whatever_the_filters(box, address):
    [(visitor,)] = box.query("select distinct visitor_id from visits where ip = '10.5.0.1'")
    query = f"from=2024-05-03&to=2024-05-03&tab=visits&visitor_id={visitor}&source=bing"
    steps = [row["figures"] for row in figures(address, query)["cards"][0]["rows"]]
    assert len(steps) == 71 + 1 + 2
    assert [(step["action"], step["subject"], step["source"]) for step in steps[70:73]] == [
        ("viewed", "/done", None),
        ("converted", "done", None),
        ("viewed", "/p0", "bing"),
    ]


def test_a_long_split_of_one_funnel_leaves_room_for_the_next(address):
    cards = figures(address, "from=2024-05-03&to=2024-05-04&tab=conversions&by=source")["cards"]
    first, second = (card["rows"] for card in cards if card["card"] == "funnel_by")
    assert (len(first), sum(row["figures"]["visits"] for row in first)) == (51, 60 + 2 + 1)
    assert [(row["key"], row["figures"]["completed"]) for row in second] == [("(direct)", 1)]


def test_retention_has_no_figure_for_a_week_that_has_not_ended(address):
    """The log ends on Thursday 18 July."""
    [card] = figures(address, "from=2024-07-01&list=retention")["cards"]
    assert [
        (row["key"], row["figures"]["week_1"], row["figures"]["week_2"]) for row in card["rows"]
    ] == [
        ("2024-07-01", 0, None),
        ("2024-07-08", None, None),
        ("2024-07-15", None, None),
    ]
