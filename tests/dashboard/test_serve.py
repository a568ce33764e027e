"""The dashboard, driven by real clicks, with its figures checked against SQL."""

import csv
import io
import re
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

import psutil
import pytest
import requests
from browsing import ATTACK, headline, labels
from support import FIXED, hit

DAYS = "dt between '2025-03-11' and '2025-04-09'"


@contextmanager
def serving(box):
    with box.command("serve", "--port", "0", "--no-browser") as process:
        try:
            address = process.stdout.readline().strip()
            sockets = psutil.Process(process.pid).net_connections()
            assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
            yield address
        finally:
            process.terminate()
        assert "Traceback" not in process.communicate()[1]


@pytest.fixture(scope="module")
def address(shop):
    with serving(shop) as address:
        yield address


@pytest.fixture
def page(browser, address):
    page, problems = browser.new_page(), []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.goto(address)
    yield page
    assert problems == []


def click(page, where, text):
    page.locator(where).get_by_role("link", name=text, exact=True).click()
    page.wait_for_load_state()


def visits_shown(address):
    return int(re.search(r'data-figure="visits" data-value="(\d+)"', requests.get(address).text)[1])


def test_filters_combine_are_negated_and_removed(shop, page):
    def agrees(condition):
        page.wait_for_selector("footer")
        return shop.query(f"select count(*) from visits where {DAYS} and {condition}") == [
            (headline(page)["visits"],)
        ]

    viewed = "visit_id in (select visit_id from pageviews where page = '/cart')"
    click(page, "[data-card=source]", "google")
    assert agrees("source = 'google'")
    page.locator("[data-card=pages] .more").click()
    click(page, "[data-card=pages]", "/cart")
    assert agrees(f"source = 'google' and {viewed}")
    assert "/checkout" in labels(page.locator("[data-card=went_to]"))
    click(page, "[data-filter=source]", "is")
    page.reload()
    assert agrees(f"source != 'google' and {viewed}")
    click(page, "[data-filter=page]", "Remove")
    assert agrees("source != 'google'")
    page.go_back()
    assert agrees(f"source != 'google' and {viewed}")


def test_from_a_funnels_step_to_one_visitors_journey(shop, page):
    click(page, "nav", "Conversions")
    click(page, "[data-card=funnel_by]", "Device")
    assert set(labels(page.locator("[data-card=funnel_by]"))) <= {"Desktop", "Mobile", "Tablet"}
    click(page, "[data-card=funnel]", "4. POST /order")
    click(page, "nav", "Visits")
    page.locator("[data-card=visits] tbody a").first.click()
    page.wait_for_selector("[data-card=journey]")
    assert "/thanks" in page.locator("[data-card=journey]").text_content()


def test_dates_and_comparisons(shop, page):
    page.locator(".dates summary").click()
    click(page, ".dates", "7 days")
    page.locator(".dates summary").click()
    page.select_option("[name=compare]", "range")
    page.fill("[name=compare_from]", "2025-03-03")
    page.get_by_role("button", name="Apply").click()
    page.wait_for_url(re.compile("compare=range"))
    assert "against 2025-03-03 to 2025-03-09" in page.inner_text("#overview")
    # Both weeks stop at the time of day at which the log does.
    [(end,)] = shop.query("select max(requested_at) from ods_requests where dt = '2025-04-09'")
    assert f"The log ends at {end[:16]}" in page.inner_text("#overview")
    google = (
        "select count(*) from visits where source = 'google'"
        f" and dt >= '{{}}' and cast(started_at as string) <= '{{}}{end[10:]}'"
    )
    [(now,)], [(before,)] = (
        shop.query(google.format(*days))
        for days in (("2025-04-03", "2025-04-09"), ("2025-03-03", "2025-03-09"))
    )
    row = page.locator("[data-card=source] tr", has_text="google")
    assert f"{abs(now / before - 1):.1%}" in row.locator(".row-change").inner_text()


def test_a_list_is_searched_in_full_and_saved(shop, page):
    [(rare, views)] = shop.query(
        f"select page, count(*) as n from pageviews where {DAYS} and page like '/item/%' group by page order by n, page limit 1"
    )
    page.locator("[data-card=pages] [type=search]").fill(rare.upper())
    page.keyboard.press("Enter")
    page.wait_for_selector("#list")
    assert rare in labels(page.locator("#list"))
    with page.expect_download() as download:
        page.get_by_text("Download CSV").click()
    saved = download.value.path().read_bytes()
    assert saved.startswith(b"\xef\xbb\xbfPage,Page views")
    assert [rare, str(views)] in [row[:2] for row in csv.reader(io.StringIO(saved.decode()))]


@pytest.mark.parametrize("tab", ["sources", "pages", "audience", "health", "accounting", "visits"])
def test_no_tab_runs_hostile_text_or_shows_an_address(page, address, tab):
    page.goto(f"{address}&tab={tab}&from=2025-03-20&to=2025-03-20")
    assert page.locator("[data-card]").count()
    assert page.evaluate("[window.hacked, document.images.length]") == [None, 0]
    assert re.findall(r"SECRET|203\.0\.113|198\.51\.100|db8::99", page.content()) == []


def test_a_filters_value_stays_text(address):
    assert visits_shown(f"{address}&campaign={quote(ATTACK)}") == 150
    for value in ("x' or '1'='1", "\\' or true --", "${x};\0"):
        assert visits_shown(f"{address}&source={quote(value)}&page={quote(value)}") == 0


def test_who_is_refused(address):
    bare = address.partition("?")[0]
    assert requests.get(address, headers={"Host": "example.org"}).status_code == 400
    assert [requests.get(url).status_code for url in (bare, f"{address}é", f"{bare}list.csv")] == [
        403
    ] * 3
    assert requests.post(address).status_code == 405
    for more in ("where=true", "from=soon", "funnel_step=buy:1;", "list=../x", "segment=true"):
        assert requests.get(f"{address}&{more}").status_code == 400


def test_new_loads_show_without_a_restart(new_site, engine):
    box = new_site(engine, **FIXED)
    box.run(box.write("a.log", hit("192.0.2.1", "2025-03-12 10:00:00", "/?utm_campaign==1%2B1")))
    with serving(box) as address:
        assert visits_shown(address) == 1
        box.run(box.write("b.log", hit("192.0.2.2", "2025-03-12 11:00:00", "/b")))
        assert visits_shown(address) == 2
        assert visits_shown(f"{address}&page=/b&page_group!=home&channel!=search") == 1
        assert "'=1+1" in requests.get(address.replace("/?", "/list.csv?") + "&list=campaign").text
        for view in ("tab=pages", "tab=visits&visitor_id=0", "list=source&search=dir"):
            assert requests.get(f"{address}&{view}").status_code == 200


@pytest.mark.slow
def test_an_open_page_follows_the_builds(new_site, browser):
    def view(ip, minutes_ago, path, referrer="-"):
        at = datetime.now(UTC) - timedelta(minutes=minutes_ago)
        return hit(ip, f"{at:%Y-%m-%d %H:%M:%S}", path, referrer=referrer)

    def listed(name):
        return labels(page.locator(f"[data-card={name}]"))

    box, page = new_site(**FIXED), browser.new_page()
    lines = [view("192.0.2.1", 45, "/earlier"), view("192.0.2.2", 9, "/b", "https://google.com/")]
    box.run(box.write("access.log", lines))
    with serving(box) as address:
        page.goto(address)
        assert (headline(page)["visitors_now"], listed("now_pages")) == (1, ["/b"])
        page.locator("[data-card=pages] thead th").first.click()  # by name

        lines += [
            view("192.0.2.2", 2, "/c"),
            view("192.0.2.3", 1, "/c"),
            view("192.0.2.3", 0, "/a"),
        ]
        box.run(box.write("access.log", lines))
        page.wait_for_selector("[data-figure=pv][data-value='5']")
        assert headline(page)["visitors_now"] == 2
        assert listed("now_pages") == ["/c", "/a", "/b"]
        assert sorted(listed("now_sources")) == ["Direct", "google"]
        assert listed("pages") == ["/a", "/b", "/c", "/earlier"]
        assert page.locator("[data-chart=trend] svg").count() == 1
        assert requests.get(address.replace("/?token=", "/edition?token=x")).status_code == 403
        page.close()


def test_events_and_the_sites_own_dimensions_are_cards_and_filters(shop, page):
    click(page, "nav", "Audience")
    click(page, "[data-card=variant]", "b")
    click(page, "nav", "Conversions")
    click(page, "[data-card=events]", "wishlist")
    assert all(
        label.startswith("tea: ") for label in labels(page.locator("[data-card=properties]"))
    )
    click(page, "nav", "Overview")
    page.wait_for_selector("footer")
    wished = "visit_id in (select visit_id from events where event = 'wishlist')"
    [(visits,)] = shop.query(
        f"select count(*) from visits where {DAYS} and variant = 'b' and {wished}"
    )
    assert headline(page)["visits"] == visits > 0


def test_money_and_its_rates(shop, page):
    [(visits, converted, conversions, revenue)] = shop.query(
        "select count(*), count(case when conversions > 0 then 1 end), sum(conversions),"
        f" sum(revenue) from visits where {DAYS}"
    )
    [(cost,)] = shop.query(f"select sum(cost) from costs where {DAYS.replace('dt', 'day')}")
    shown = headline(page)
    assert [
        shown[name] for name in ("conversion_rate", "avg_order_value", "cost_per_conversion")
    ] == pytest.approx([converted / visits, revenue / conversions, cost / conversions])
    assert page.locator("[data-figure=revenue]").inner_text() == f"€{revenue:,.2f}"

    click(page, "nav", "Sources")
    for link, model in (("The first touch", "first"), ("All touches equally", "linear")):
        click(page, "[data-card=quality]", link)
        [(credited,)] = shop.query(
            "select sum(revenue) from mart_attribution_daily"
            f" where {DAYS} and model = '{model}' and campaign = 'spring'"
        )
        row = page.locator("[data-card=quality] tr", has_text="google / spring")
        revenue = row.locator("td").nth(3).get_attribute("data-value")
        assert float(revenue) == pytest.approx(credited)
