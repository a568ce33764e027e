"""October to December 2026: the values of orders, each counted once."""

import pytest
from support import hit, walk

SETTINGS = {
    "goals": {"paid": {"match": "/paid", "value": 1, "value_from": "total", "once_per": "no"}}
}
AMOUNTS = {
    "49.90": 49.9,
    "49%2C90": 49.9,
    "1,299.50": 1299.5,
    "1.299,50": 1299.5,
    "59.96999999999999": 59.97,
    "12345678": 12345678,
    "0": 0,
    # These are no amounts, so the goal's own value holds.
    **dict.fromkeys(["", "NaN", "Infinity", "1e999", "-5", "9999999999", "5;x", "1.2.3"], 1),
}
LOGS = {
    "orders.log": [
        *(
            hit(f"10.20.0.{n}", "2026-10-01 10:00:00", f"/paid?subtotal=7&total={text}&no=a{n}")
            for n, text in enumerate(AMOUNTS)
        ),
        *walk(
            "10.20.1.1",
            "2026-10-05 10:00:00",
            ["/paid?no=1&total=10", "/paid?no=1&total=10&x", "/paid", "/paid?no=2&total=30"],
        ),
        hit("10.20.1.2", "2026-10-05 11:00:00", "/paid?no=1&total=10"),  # on another device
        hit("10.20.1.3", "2026-10-05 11:00:00", "/paid?total=8"),
        hit("10.20.1.4", "2026-10-05 11:00:00", "/"),
        *walk("10.20.1.1", "2026-12-20 10:00:00", ["/paid?no=2&total=30", "/paid"]),
        hit("10.20.2.1", "2026-10-10 10:00:00", "/?utm_source=bing&utm_medium=cpc&utm_campaign=o"),
        hit("10.20.2.1", "2026-10-12 10:00:00", "/paid?no=3&total=50"),
    ]
}


@pytest.mark.parametrize("number", range(len(AMOUNTS)), ids=list(AMOUNTS))
def test_what_is_an_amount(rows, number):
    assert rows("visits", "revenue", ip=f"10.20.0.{number}") == [list(AMOUNTS.values())[number]]


def test_each_order_counts_once_and_two_in_a_visit_both_do(rows):
    assert rows("visits", "ip conversions revenue", dt="2026-10-05") == [
        ("10.20.1.1", 2, 40),
        ("10.20.1.2", 0, 0),
        ("10.20.1.3", 1, 8),
        ("10.20.1.4", 0, 0),
    ]
    figures = "conversions revenue conversion_rate avg_order_value"
    for mart in ("mart_goals_daily", "mart_sources_daily"):
        assert rows(mart, figures, dt="2026-10-05") == [(3, 48, 0.5, 16)]
    credited = rows("mart_attribution_daily", "goal conversions revenue", dt="2026-10-05")
    assert credited == [("paid", 3, 48)] * 3


def test_an_order_is_remembered_for_good(rows):
    assert rows("visits", "conversions", dt="2026-12-20") == [0]


def test_a_later_sale_is_credited_to_its_campaign(rows):
    figures = "source visits revenue attributed_conversions attributed_revenue"
    assert rows("mart_traffic_quality", figures, dt="2026-10-12") == [
        ("(direct)", 1, 50, 0, 0),
        ("bing", 0, 0, 1, 50),
    ]
