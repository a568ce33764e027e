"""A server that stops logging assets, five weeks into steady traffic."""

import pytest
from support import FIXED, OWN, UA, hit, later

CHANGE, DAYS = "2024-04-08 13:00:00", 45
PEOPLE, SCRAPERS = 48, 24


def traffic(still_logged):
    for day in range(DAYS):
        for n in range(PEOPLE + SCRAPERS):
            ip = f"10.{day}.{n}.1"
            at = later("2024-03-04 00:00:00", day * 86400 + n * 5 % 72 * 1200 + 60)
            yield hit(ip, at, "/", referrer="https://www.bing.com/" if n < 30 else "-", agent=UA)
            assets = ["/a.css", "/a.png", "/a.woff2"][: 2 + n % 2] if n < PEOPLE else []
            logged = (asset for asset in assets if at < CHANGE or asset in still_logged)
            yield from (hit(ip, at, asset, referrer=f"{OWN}/") for asset in logged)


@pytest.mark.slow
@pytest.mark.parametrize("still_logged", [[], ["/a.woff2"]])
def test_no_person_is_lost_and_one_notice_says_why(new_site, still_logged):
    box = new_site(**FIXED)
    box.run(box.write("a.log", list(traffic(still_logged))))
    people = f"cast(split(ip, '[.]')[2] as int) < {PEOPLE}"
    assert box.query(f"select count(*) from visits where {people}") == [(PEOPLE * DAYS,)]
    assert box.query(f"select min(dt) from visits where not {people}") == [(CHANGE[:10],)]
    assert box.query("select dt, metric from mart_anomalies_daily") == [
        (CHANGE[:10], "asset_logging")
    ]
    assert "ceased to show the scripts" in box.cli("alerts", "--day", CHANGE[:10], code=5).stdout
    assert "stopped or started showing" in box.cli("alerts", "--day", "2024-04-15").stderr
