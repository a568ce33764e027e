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
        *(hit(f"10.26.2.{n}", f"2026-04-13 0{2 + n // 10}:10:00", "/", 503) for n in range(19)),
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
        ("2026-04-13", "outage", "hour", "02:00", 10, 0, "up"),  # 9 in the next hour are too few
    ]


def test_alerts_say_what_was_not_judged(site):
    said = site.cli("alerts", "--day", "2026-04-13", code=5)
    assert "most requests got a server error in the hour from 02:00" in said.stdout
    assert "2026-04-13 was not judged, because the log covers only part" in said.stderr
    assert "fewer than three whole days" in site.cli("alerts", "--day", "2026-03-23").stderr
    assert site.cli("alerts", "--day", "2026-04-06").stderr == ""
