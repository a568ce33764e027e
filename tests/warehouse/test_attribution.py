"""December 2025 and January 2026: what earned a sale, who returns, searches, health and crawlers."""

from pytest import approx
from support import GOOGLEBOT, OWN, hit, walk

ADVERT = "/?utm_source=google&utm_medium=cpc&utm_campaign=winter"
LETTER = "/?utm_source=list&utm_medium=email&utm_campaign=news"
BING = "https://www.bing.com/"
SALE, DAY = "2026-01-05", "2026-01-20"


def order(ip):
    """Worth 20, by the goal in test_conversions."""
    return hit(ip, f"{SALE} 10:05:00", "POST /order", 302)


def timed(at, path, status, seconds, **fields):
    return hit("10.12.2.1", f"{DAY} {at}", path, status, more=f" rt={seconds}", **fields)


LOGS = {
    "attribution.log": [
        hit(
            "10.12.0.1", "2025-12-06 10:04:59", "/", referrer="https://old.example.org/"
        ),  # too early
        hit("10.12.0.1", "2025-12-06 10:50:00", ADVERT),
        hit("10.12.0.1", "2025-12-20 10:00:00", "/", referrer=BING),
        hit("10.12.0.1", "2025-12-21 10:00:00", "/"),
        *walk("10.12.0.1", f"{SALE} 10:00:00", ["/", LETTER, "/b", LETTER]),
        order("10.12.0.1"),
        hit("10.12.0.1", f"{SALE} 10:06:00", "/?utm_source=too-late"),
        hit("10.12.0.2", f"{SALE} 10:00:00", "/"),
        order("10.12.0.2"),
        hit("10.12.0.3", "2025-12-07 10:00:00", "/"),
        *walk(
            "10.12.1.1",
            f"{DAY} 10:00:00",
            ["/s?q=Gr%C3%BCner+Tee", "/s?q=gr%C3%BCner+tee&page=2", "/item"],
        ),
        *walk(
            "10.12.1.2",
            f"{DAY} 10:00:00",
            ["/s?q=", "/?q=node/1", "/?s=ann@example.org", "/s?q=gr%C3%BCner+tee"],
        ),
        timed("03:00:00", "/checkout", 502, 0.1, referrer=f"{OWN}/cart"),
        timed("03:10:00", "/film.mp4", 200, 0.2, size=9000),
        timed("03:59:59", "/gone", 404, 1.1),
        *walk("10.12.3.1", f"{DAY} 05:00:00", ["/a", "/a", "/film.mp4"], agent=GOOGLEBOT),
        hit("10.12.3.2", f"{DAY} 05:00:00", "/a", agent="Mozilla/5.0 (compatible; GPTBot/1.2)"),
        *walk("10.12.3.5", "2026-01-22 05:00:00", ["/a", "/.env"]),
        "other.example.org " + hit("10.12.3.6", "2026-01-24 05:00:00", "/theirs"),
        "other.example.org " + hit("10.12.3.6", "2026-01-24 05:00:00", "/theirs", 500, agent="-"),
        hit("10.12.3.3", f"{DAY} 06:00:00", "/a", referrer="https://gemini.google.com/"),
        hit("10.12.3.4", f"{DAY} 06:00:00", "/a?gclid=1"),
    ]
}


def test_each_model_shares_out_the_same_sales(rows):
    def credit(model):
        return rows(
            "mart_attribution_daily", "source campaign conversions revenue", dt=SALE, model=model
        )

    direct = ("(direct)", None, 1, 20)
    assert credit("first") == [direct, ("google", "winter", 1, 20)]
    assert credit("last") == [direct, ("list", "news", 1, 20)]
    third = (approx(1 / 3), approx(20 / 3))
    assert credit("linear") == [
        direct,
        ("bing", None, *third),
        ("google", "winter", *third),
        ("list", "news", *third),
    ]
    assert sum(row[2] for row in credit("linear")) == approx(2, abs=1e-12)


def test_cohorts(rows):
    assert rows(
        "mart_retention_weekly", "weeks_later visitors share", cohort_week="2025-12-01"
    ) == [
        (0, 2, 1),
        (2, 1, 0.5),
        (5, 1, 0.5),
    ]


def test_searches(rows):
    assert rows("mart_site_search_daily", "term searches visits exits", dt=DAY) == [
        ("(email)", 1, 1, 0),
        ("grüner tee", 2, 2, 1),
    ]


def test_health(rows):
    columns = "requests server_errors median_response_ms p95_response_ms"
    assert rows("mart_health_hourly", columns, dt=DAY, hour_of_day=3) == [(3, 1, 200, 1010)]
    assert rows("mart_health_hourly", columns, dt=DAY, hour_of_day=5) == [(4, 0, None, None)]


def test_bandwidth(rows):
    assert rows("mart_bandwidth_daily", "requests bytes bot_bytes", dt=DAY, path="/film.mp4") == [
        (2, 9100, 100)
    ]


def test_what_crawlers_take_and_give(rows):
    assert rows("mart_crawler_pages_daily", "crawler page requests", dt=DAY) == [
        ("GPTBot", "/a", 1),
        ("Googlebot", "/a", 2),
    ]
    assert rows("mart_crawl_returns_daily", "company pages_crawled visits", dt=DAY) == [
        ("Google", 2, 1),
        ("OpenAI", 1, 0),
    ]


def test_a_prober_is_no_companys_crawler(rows):
    assert rows("mart_crawlers_daily", "crawler", dt="2026-01-22") == ["(probing)"]
    assert rows("mart_crawl_returns_daily", "company", dt="2026-01-22") == []


def test_another_sites_lines_are_only_in_the_audit(site, rows):
    marts = [name for name in site.dump if name.startswith("mart_")]
    with_the_day = [m for m in marts if any(row.get("dt") == "2026-01-24" for row in site.dump[m])]
    assert with_the_day == ["mart_line_audit"]
    assert rows("mart_line_audit", "outcome line_count", dt="2026-01-24") == [("excluded", 2)]
