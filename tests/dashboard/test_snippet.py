"""The snippet in a real browser, with a real nginx's log as its only collector."""

import time

import pytest
from support import FIXED, UA, running_nginx

SERVER = """
    root {root};
    default_type text/html;
    location /app/ {{ try_files /app/index.html =404; }}
    location = /kept {{ add_header Cache-Control max-age=600; }}
"""


@pytest.fixture(scope="module")
def visited(browser, new_site):
    """Three visitors, told apart by their agents, each on a part of the site."""
    box = new_site(
        **FIXED | {"hosts": ["127.0.0.1"]}, beacon_path="/_b", goals={"sale": "event:sale"}
    )
    script, root, log = box.cli("snippet").stdout, box.logs.parent / "www", box.logs / "access.log"
    assert len(script.encode()) < 2000
    links = '<a href="/two">two</a> <a href="/kept">kept</a> <a href="https://out.example/x?secret" onclick="return false">out</a>'
    (root / "app").mkdir(parents=True)
    for name in ("one", "two", "kept", "app/index.html"):
        (root / name).write_text(f"<!doctype html><link rel=icon href=data:,>{script}{links}")

    with running_nginx(
        box.logs.parent / "nginx", f"access_log {log};", SERVER.format(root=root)
    ) as (_, port):

        def visit(name, path, steps):
            """It stays long enough on each page not to seem to have asked twice."""
            page = browser.new_context(user_agent=f"{UA} {name}").new_page()
            asked = []
            page.on("request", lambda request: asked.append(request.url))
            page.goto(f"http://127.0.0.1:{port}{path}", referer="http://www.bing.com/")
            for step in steps:
                time.sleep(3.1)
                step(page)
            assert page.context.cookies() == []
            assert all(url.startswith(f"http://127.0.0.1:{port}/") for url in asked)
            told = log.read_text().count("e=leave")
            page.close(run_before_unload=True)
            deadline = time.monotonic() + 30
            while log.read_text().count("e=leave") == told:
                assert time.monotonic() < deadline
                time.sleep(0.05)

        def script(code):
            return lambda page: page.evaluate(code)

        def click(text):
            return lambda page: page.get_by_text(text).click()

        visit("Plain", "/one", [click("two"), click("out")])
        visit(
            "App",
            "/app/",
            [
                script("history.replaceState(0, '', '?tidy'); history.pushState(0, '', 'cart')"),
                script("hivetrail('sale', {v: 12.5, id: 7, plan: 'a&b'}); history.back()"),
            ],
        )
        visit("Cached", "/kept", [click("two"), click("kept"), script("0")])
    box.run(log)
    box.log = log.read_text()
    return box


def views_of(box, name):
    return box.query(
        "select page, time_on_page from pageviews where visitor_id in"
        f" (select client_id from ods_requests where user_agent like '% {name}') order by step"
    )


@pytest.mark.slow
def test_a_plain_sites_views_count_once_and_the_last_has_its_time(visited):
    views = views_of(visited, "Plain")
    assert [page for page, _ in views] == ["/one", "/two"]
    assert views[1][1] >= 2


@pytest.mark.slow
def test_an_apps_routes_are_views(visited):
    assert [page for page, _ in views_of(visited, "App")] == ["/app/", "/app/cart", "/app/"]


@pytest.mark.slow
def test_a_page_from_the_cache_is_a_view(visited):
    assert visited.log.count("GET /kept ") == 1
    assert [page for page, _ in views_of(visited, "Cached")] == ["/kept", "/two", "/kept"]


@pytest.mark.slow
def test_events_and_outbound_links(visited):
    assert visited.query("select event, page, value, properties from events order by event") == [
        ("outbound", "/two", None, '{"url":"out.example/x"}'),
        ("sale", "/app/cart", 12.5, '{"plan":"a&b"}'),
    ]
    assert visited.query("select source, count(*), sum(revenue) from visits group by source") == [
        ("bing", 3, 12.5)
    ]
    assert visited.query("select * from mart_errors_daily") == []
