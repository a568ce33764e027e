"""April 2025: pages, navigation, errors and downloads."""

from support import GOOGLEBOT, OWN, hit, walk

SETTINGS = {
    "page_groups": {
        "menus": {"type": "navigation", "pages": ["/", "/list/*"]},
        "tools": {"type": "function", "pages": ["/search"]},
    }
}
DAY = "2025-04-01"
LOGS = {
    "content.log": [
        *walk(
            "10.4.0.1", f"{DAY} 10:00:00", ["/", "/doc", "/list/a", "/doc", "/other", "/"], every=10
        ),
        *walk("10.4.0.2", f"{DAY} 10:00:00", ["/", "/search", "/list/a"], every=40),
        *walk("10.4.0.3", f"{DAY} 10:00:00", ["/"]),
        *(
            hit(f"10.4.1.{n}", "2025-04-05 10:00:00", "/gone", 404, f"{OWN}/{page}")
            for n, page in enumerate("bab")
        ),
        *(
            hit(
                "10.4.1.9",
                "2025-04-05 10:00:00",
                "/gone",
                404,
                "https://spam.example.net/",
                GOOGLEBOT,
            ),
        )
        * 3,
        hit("10.4.1.1", "2025-04-05 10:00:00", "/gone", 500),
        hit("10.4.2.1", "2025-04-08 10:00:00", "/guide.pdf", 206, size=1000),
        hit("10.4.2.1", "2025-04-08 10:00:01", "/guide.pdf", 206, size=3000),
        hit("10.4.2.2", "2025-04-08 10:00:00", "/guide.pdf", 200, size=4000),
        hit("10.4.2.2", "2025-04-08 10:00:01", "/guide.pdf", 206, size=50),
        hit("10.4.2.3", "2025-04-08 10:00:00", "HEAD /guide.pdf"),
        hit("10.4.2.4", "2025-04-08 10:00:00", "/guide.pdf", agent=GOOGLEBOT),
        *(
            hit(f"10.4.3.{ms}", "2025-04-11 10:00:00", "/slow", more=f" rt=0.0{ms}")
            for ms in (10, 20, 30, 90)
        ),
    ]
}


def test_pages(rows):
    columns = "page pv uv entries exits bounces avg_time_on_page page_group page_type"
    assert rows("mart_pages_daily", columns, dt=DAY) == [
        ("/", 4, 3, 3, 2, 1, 25, "menus", "navigation"),
        ("/doc", 2, 1, 0, 0, 0, 10, None, "content"),
        ("/list/a", 2, 2, 0, 1, 0, 10, "menus", "navigation"),
        ("/other", 1, 1, 0, 0, 0, 10, None, "content"),
        ("/search", 1, 1, 0, 0, 0, 40, "tools", "function"),
    ]
    assert rows("mart_pages_daily", "bounce_rate exit_rate", dt=DAY, page="/") == [(1 / 3, 0.5)]
    assert rows("mart_pages_daily", "bounce_rate exit_rate", dt=DAY, page="/doc") == [(None, 0)]


def test_transitions(rows):
    assert rows("mart_transitions_daily", "from_page to_page transitions", dt=DAY) == [
        ("/", "/doc", 1),
        ("/", "/search", 1),
        ("/doc", "/list/a", 1),
        ("/doc", "/other", 1),
        ("/list/a", "/doc", 1),
        ("/other", "/", 1),
        ("/search", "/list/a", 1),
    ]


def test_navigation(rows):
    assert rows(
        "mart_navigation_daily", "page left_before_content returned_from_content", dt=DAY
    ) == [
        ("/", 1, 1),
        ("/list/a", 1, 0),
    ]


def test_broken_links_name_the_page_that_people_came_from(rows):
    assert rows(
        "mart_errors_daily", "status requests people_requests top_referrer", dt="2025-04-05"
    ) == [
        (404, 6, 3, f"{OWN}/b"),
        (500, 1, 1, None),
    ]


def test_pieces_make_one_download(rows):
    assert rows("mart_downloads_daily", "path downloads bytes", dt="2025-04-08") == [
        ("/guide.pdf", 2, 8050)
    ]
    assert rows("pageviews", "page", dt="2025-04-08") == []


def test_response_times(rows):
    # The 95th percentile lies 0.85 of the way from 30 to 90.
    assert rows("mart_pages_daily", "median_response_ms p95_response_ms", page="/slow") == [
        (25, 81)
    ]
