"""March and April 2026: Mondays, of which the fourth goes wrong, and days that only look so."""

from support import hit, later


def day(date, direct, searching, errors=0, hours=24):
    """Visits of one page, spread over the day's first hours."""
    count = direct + searching
    at = [later(f"{date} 00:00:00", n * (hours * 3600 - 60) // (count - 1)) for n in range(count)]
    return [
        *(
            hit(
                f"10.26.0.{n}",
                at[n],
                "/",
                referrer="https://www.bing.com/" if n < searching else "-",
            )
            for n in range(count)
        ),
        *(hit(f"10.26.1.{n}", at[n], "/checkout", 502) for n in range(errors)),
    ]


LOGS = {
    "anomalies.log": [
        *day("2026-03-02", 20, 20),
        *day("2026-03-09", 22, 24, errors=1),
        *day("2026-03-16", 2, 1, hours=5),  # unfinished, so it is no history either
        *day("2026-03-23", 21, 22),
        *day("2026-03-30", 20, 0, errors=12),
        *day("2026-04-06", 19, 18, errors=9),  # within chance
        *day("2026-04-13", 2, 1, hours=5),
    ]
}


def test_only_the_day_that_went_wrong(rows):
    columns = "dt metric dimension dimension_value observed expected direction"
    assert rows("mart_anomalies_daily", columns, dt=lambda dt: dt >= "2026-03") == [
        ("2026-03-30", "server_errors", "page", "/checkout", 12, 0, "up"),
        ("2026-03-30", "server_errors", "total", "all", 12, 0, "up"),
        ("2026-03-30", "visits", "channel", "search", 0, 22, "down"),
        ("2026-03-30", "visits", "page", "/", 20, 43, "down"),
        ("2026-03-30", "visits", "source", "bing", 0, 22, "down"),
        ("2026-03-30", "visits", "total", "all", 20, 43, "down"),
    ]
