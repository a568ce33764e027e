"""January 2025: visits, and the traffic figures."""

from support import IPHONE, hit, walk

TIMES = ("08:30:25", "08:30:35", "08:31:00", "18:30:25", "18:30:35")
LOGS = {
    "visits.log": [
        *(hit("10.1.0.1", f"2025-01-06 {time}", f"/p{n}") for n, time in enumerate(TIMES)),
        hit("10.1.0.1", "2025-01-07 08:10:00", "/p0"),
        hit("10.1.0.1", "2025-01-07 08:20:00", "/p0", agent=IPHONE),
        *walk("10.1.0.2", "2025-01-13 10:00:00", ["/a", "/b"], every=1799),
        *walk("10.1.0.3", "2025-01-13 10:00:00", ["/a", "/b"], every=1800),
        *walk("10.1.0.4", "2025-01-13 10:00:00", ["/z", "/a", "/m"], every=0),
        hit("10.1.0.5", "2025-01-13 10:05:00", "/second"),
        hit("10.1.0.5", "2025-01-13 10:00:00", "/first"),
        hit("10.1.0.6", "2025-01-14 01:10:00", "/a", offset="+0530"),
        hit("10.1.0.6", "2025-01-13 19:45:00", "/b"),
        *walk("10.1.0.7", "2025-01-15 23:50:00", ["/eve", "/morn"], every=1200),
        # From 23:00 on the 20th to 00:40 on the 23rd, every 20 minutes.
        *walk("10.1.0.8", "2025-01-20 23:00:00", ["/screen"] * 150, every=1200),
    ],
    "server-a.log": [hit("10.1.0.10", "2025-01-30 10:00:00", "/y")],
    "server-b.log": [hit("10.1.0.10", "2025-01-30 10:00:00", "/x")],
}


def test_the_worked_example(rows):
    views = rows("pageviews", "viewed_at step stay_seconds time_on_page", dt="2025-01-06")
    assert [view[1:] for view in views] == [
        (1, 10, 10),
        (2, 25, 25),
        (3, 60, None),
        (1, 10, 10),
        (2, 60, None),
    ]
    columns = "entry_page exit_page pageviews duration_seconds is_bounce is_new"
    assert rows("visits", columns, dt="2025-01-06") == [
        ("/p0", "/p2", 3, 35, False, True),
        ("/p3", "/p4", 2, 10, False, False),
    ]


def test_exactly_the_gap_starts_a_visit(rows):
    assert rows("visits", "pageviews", ip="10.1.0.2") == [2]
    assert rows("visits", "pageviews", ip="10.1.0.3") == [1, 1]


def test_order_is_by_instant_then_by_the_log(rows):
    assert rows("pageviews", "step page", ip="10.1.0.4") == [(1, "/z"), (2, "/a"), (3, "/m")]
    assert rows("pageviews", "step page", ip="10.1.0.5") == [(1, "/first"), (2, "/second")]
    assert rows("pageviews", "step page", ip="10.1.0.10") == [(1, "/x"), (2, "/y")]


def test_offsets_count(rows):
    assert rows("visits", "started_at duration_seconds", ip="10.1.0.6") == [
        ("2025-01-13 19:40:00", 300)
    ]


def test_midnight_does_not_end_a_visit(rows):
    assert rows("visits", "dt pageviews", ip="10.1.0.7") == [("2025-01-15", 2)]
    assert rows("mart_traffic_daily", "pv visits bounce_rate", dt="2025-01-16") == [(1, 0, None)]
    assert rows("mart_pages_daily", "page entries exits", dt="2025-01-16") == [("/morn", 0, 1)]


def test_a_whole_unbroken_day_is_cut_at_each_midnight_after(rows):
    assert rows("visits", "started_at ended_at pageviews", ip="10.1.0.8") == [
        ("2025-01-20 23:00:00", "2025-01-21 23:40:00", 75),
        ("2025-01-22 00:00:00", "2025-01-22 23:40:00", 72),
        ("2025-01-23 00:00:00", "2025-01-23 00:40:00", 3),
    ]
    assert rows("pageviews", "stay_seconds is_exit", viewed_at="2025-01-21 23:40:00") == [
        (60, True)
    ]


def test_distinct_counts_are_exact_for_each_period(rows):
    figures = "pv uv ips visits bounces new_visitors"
    assert rows("mart_traffic_hourly", figures, dt="2025-01-06", hour_of_day=18) == [
        (2, 1, 1, 1, 0, 0)
    ]
    assert rows("mart_traffic_daily", figures, dt="2025-01-06") == [(5, 1, 1, 2, 0, 1)]
    assert rows("mart_traffic_daily", figures, dt="2025-01-07") == [(2, 2, 1, 2, 2, 1)]
    assert rows("mart_traffic_weekly", figures, week_start="2025-01-06") == [(7, 2, 1, 4, 2, 2)]
    ratios = "bounce_rate pages_per_visitor pages_per_visit avg_visit_seconds"
    assert rows("mart_traffic_weekly", ratios, week_start="2025-01-06") == [(0.5, 3.5, 1.75, 11.25)]
    # 7 + 2 + 2 + 3 + 2 + 2 + 2 + 150 + 2 views, from nine addresses, one with two browsers.
    assert rows("mart_traffic_monthly", "pv uv ips visits", month_start="2025-01-01") == [
        (172, 10, 9, 15)
    ]


def test_a_visitor_adds_up_over_history(rows):
    columns = "last_seen_at visits pageviews"
    assert rows("visitors", columns, first_seen_at="2025-01-06 08:30:25") == [
        ("2025-01-07 08:10:00", 3, 6)
    ]
