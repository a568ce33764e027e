"""September 2026: the marts about failures agree, and name paths as page_rewrites does."""

from support import OWN, hit, walk

DAY, TOKEN = "2026-09-08", "htk_" + "a1B2" * 10
SETTINGS = {
    "page_rewrites": {"/people/*/cv.pdf": "/people/:name/cv.pdf", "/people/*": "/people/:name"},
    "goals": {"typed loosely": ["post  /apply", "event: applied"]},
    "funnels": {"applying": ["/jobs", "post /apply"]},
}
LOGS = {
    "failures.log": [
        *walk("10.29.0.1", f"{DAY} 10:00:00", ["/jobs", "POST /apply", "/people/ann/cv.pdf"]),
        hit("10.29.0.1", f"{DAY} 10:02:00", "/people/ann", 500, referrer=f"{OWN}/people/bob"),
        hit("10.29.0.1", f"{DAY} 10:03:00", "/people/cy", 500),
        hit("10.29.0.1", f"{DAY} 10:04:00", "/feed", 503),  # excluded, but the server's fault
        hit("10.29.0.1", f"{DAY} 10:05:00", "/feed", 404),
        hit("10.29.0.1", f"{DAY} 10:06:00", "/_ht?e=leave&u=/jobs", 502),
        hit("10.29.0.2", "2026-09-09 10:00:00", f"/stats/a/?token={TOKEN}", 303),
        hit(
            "10.29.0.2", "2026-09-09 10:00:01", "/x", 404, referrer=f"{OWN}/stats/a/?token={TOKEN}"
        ),
        hit(
            "10.29.0.3",
            "2026-09-28 10:00:00",
            "/a",
            agent="Mozilla/5.0 (compatible; SeznamBot/4.0)",
        ),
        hit("10.29.0.4", "2026-09-28 10:00:00", "/a", referrer="https://search.seznam.cz/"),
        hit("10.29.0.5", "2026-09-28 10:00:00", "/a", referrer="https://www.ecosia.org/"),
        hit(
            "10.29.0.6",
            "2026-09-28 10:00:00",
            "/a",
            agent="Mozilla/5.0 (compatible; TavilyBot/3.0)",
        ),
    ]
}


def test_hours_and_paths_have_the_same_server_errors(rows):
    assert rows("mart_health_hourly", "hour_of_day requests server_errors", dt=DAY) == [(10, 8, 3)]
    assert rows("mart_errors_daily", "path status requests top_referrer", dt=DAY) == [
        ("/feed", 503, 1, None),
        ("/people/:name", 500, 2, "/people/:name"),
    ]


def test_no_mart_has_a_name_that_page_rewrites_hides(site, rows):
    assert rows("mart_downloads_daily", "path", dt=DAY) == ["/people/:name/cv.pdf"]
    assert rows("mart_bandwidth_daily", "requests", dt=DAY, path="/people/:name") == [2]
    marts = [table for name, table in site.dump.items() if name.startswith("mart_")]
    assert [name for name in ("ann", "bob", "cy") if f"/people/{name}" in repr(marts)] == []


def test_a_method_may_be_in_small_letters(rows):
    assert rows("visit_goals", "goal", dt=DAY) == ["typed loosely"]
    assert rows("mart_funnels_daily", "step_name visits", dt=DAY) == [
        ("/jobs", 1),
        ("POST /apply", 1),
    ]


def test_no_table_has_a_dashboards_token(site, rows):
    assert rows("ods_requests", "query", path="/stats/a/") == ["token=(token)"]
    assert TOKEN not in repr(site.dump)


def test_every_search_crawler_and_source_has_a_row(rows):
    assert rows("mart_crawl_returns_daily", "company pages_crawled visits", dt="2026-09-28") == [
        ("Seznam", 1, 1),
        ("TavilyBot", 1, 0),
        ("ecosia", 0, 1),
    ]
