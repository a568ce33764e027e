"""February 2025: each bot rule and its near miss, a day to each."""

from support import GOOGLEBOT, hit, later, walk


def statuses(ip, start, found, missing):
    return [
        hit(ip, later(start, n * 30), f"/x{n}", 200 if n < found else 404)
        for n in range(found + missing)
    ]


PAGES = [f"/p{n}" for n in range(801)]
LOGS = {
    "bots.log": [
        *walk("10.2.0.1", "2025-02-01 10:00:00", ["/a", "/a.css"], agent=GOOGLEBOT, size=7),
        hit("10.2.0.2", "2025-02-01 10:00:00", "/a", agent="-"),
        hit("10.2.0.3", "2025-02-01 10:00:00", "/a", agent="Mozilla/5.0 (compatible; GPTBot/1.2)"),
        *walk("10.2.0.4", "2025-02-03 23:59:00", ["/a", "/robots.txt", "/b"], every=40),
        *walk("10.2.0.5", "2025-02-06 10:00:00", ["/a"] * 9, every=2),
        hit("10.2.0.5", "2025-02-06 10:00:20", "/a"),  # 10 pages in 20 s
        hit("10.2.0.5", "2025-02-06 18:00:00", "/a"),
        *walk("10.2.0.13", "2025-02-06 10:00:00", [*PAGES[:29], "/a.css"], every=1),
        *walk("10.2.0.14", "2025-02-06 10:00:00", [*PAGES[:30], "/a.css"], every=1),
        *walk("10.2.0.6", "2025-02-06 10:00:00", ["/a"] * 9, every=2),
        hit("10.2.0.6", "2025-02-06 10:00:21", "/a"),
        *walk("10.2.0.7", "2025-02-06 10:00:00", ["/a"] * 9, every=0),
        *walk("10.2.0.8", "2025-02-09 01:00:00", [*PAGES[:801], "/a.css"], every=60),
        *walk("10.2.0.9", "2025-02-09 01:00:00", [*PAGES[:800], "/a.css"], every=60),
        *statuses("10.2.0.10", "2025-02-12 10:00:00", found=2, missing=8),
        *statuses("10.2.0.11", "2025-02-12 10:00:00", found=3, missing=7),
        *statuses("10.2.0.12", "2025-02-12 10:00:00", found=0, missing=9),
    ]
}


def test_agents(rows):
    assert rows(
        "mart_crawlers_daily", "crawler category bot_rule requests bytes", dt="2025-02-01"
    ) == [
        ("(no agent)", "undeclared", "agent", 1, 100),
        ("GPTBot", "ai", "agent", 1, 100),
        ("Googlebot", "search", "agent", 2, 14),
    ]
    assert rows("mart_line_audit", "outcome line_count", dt="2025-02-01") == [("bot", 4)]
    assert rows("ods_requests", "kind", ip="10.2.0.1") == ["asset", "page"]


def test_robots_txt_marks_only_its_own_day(rows):
    assert rows("bot_days", "bot_rule", dt="2025-02-03") == ["robots_txt"]
    assert rows("pageviews", "dt page", ip="10.2.0.4") == [("2025-02-04", "/b")]


def test_pace(rows):
    assert rows("mart_crawlers_daily", "category bot_rule requests", dt="2025-02-06") == [
        ("undeclared", "rate", 11 + 31)
    ]
    assert rows("visits", "ip", dt="2025-02-06") == ["10.2.0.13", "10.2.0.6", "10.2.0.7"]


def test_pages_in_a_day(rows):
    assert rows("mart_ips_daily", "ip requests pv bytes", dt="2025-02-09") == [
        ("10.2.0.8", 802, 0, 80200),
        ("10.2.0.9", 801, 800, 80100),
    ]


def test_probing(rows):
    assert rows("mart_crawlers_daily", "category bot_rule requests", dt="2025-02-12") == [
        ("scanner", "probe", 10)
    ]
    assert rows("mart_line_audit", "outcome line_count", dt="2025-02-12") == [
        ("bot", 10),
        ("error", 16),
        ("pageview", 3),
    ]
