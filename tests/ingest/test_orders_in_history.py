"""Orders, events and dimensions through late lines, changed settings, expiry and erasure."""

import re

import pytest
from searching import every_byte
from support import FIXED, beacon, hit, walk

from hivetrail.cli.updating import erase_person, take_back

GOALS = {"paid": {"match": "/paid", "value_from": "total", "once_per": "no"}, "tip": "event:tip"}
REVENUE = "select dt, goal, revenue from mart_goals_daily order by dt, goal"
ANN = walk(
    "192.0.2.1",
    "2025-01-10 10:00:00",
    [
        "/paid?no=ORDER77&total=12345678&plan=pro",
        beacon("tip", "/paid", v="2,5", id="TIP77", note="ann77"),
    ],
)
AGAIN = walk(
    "192.0.2.2",
    "2025-04-10 10:00:00",
    ["/paid?no=ORDER77&total=12345678", beacon("tip", "/paid", v="2,5", id="TIP77")],
)
FIRST = [("2025-01-10", "paid", 12345678), ("2025-01-10", "tip", 2.5)]
SECOND = [("2025-04-10", goal, revenue) for _, goal, revenue in FIRST]


@pytest.mark.slow
def test_an_order_counts_where_it_first_stands(new_site, engine, no_reports_on_hive):
    box = new_site(engine, **FIXED, goals=GOALS)
    box.run(box.write("plain.log", hit("192.0.2.3", "2025-02-10 10:00:00", "/")))
    box.run(again := box.write("again.log", AGAIN))
    assert box.query(REVENUE) == SECOND
    box.run(box.write("ann.log", ANN))
    assert box.query(REVENUE) == FIRST
    assert box.query("select dt from visits where conversions > 0") == [("2025-01-10",)]
    erase_person(box.site, "ip", "192.0.2.1", None, is_confirmed=True)
    assert box.query(REVENUE) == SECOND
    assert "ann77" not in every_byte(box)
    take_back(box.site, [str(again)], None)
    assert box.query("select * from events") == box.query("select * from mart_events_daily") == []


@pytest.mark.slow
def test_an_expired_order_keeps_its_value_and_is_not_counted_again(
    new_site, engine, no_reports_on_hive
):
    box = new_site(engine, **FIXED, goals=GOALS)
    recent = [hit(f"10.0.0.{n}", "2025-02-10 10:00:00", "/") for n in range(9)]
    box.run(box.write("ann.log", [*ANN, *recent]))
    box.configure(dimensions={"plan": {"parameter": "plan"}}, keep_personal_days=5)
    box.run()
    assert re.findall("ORDER77|TIP77|ann77", every_byte(box)) == []
    box.run(box.write("again.log", AGAIN))
    assert box.query(REVENUE) == FIRST
    assert box.query("select dt from visits where plan = 'pro'") == [("2025-01-10",)]
    assert box.query("select value, properties from events order by dt") == [(2.5, None)] * 2
