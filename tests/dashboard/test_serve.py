"""The dashboard, driven by real clicks, with its figures checked against SQL."""

import csv
import io
import re
from datetime import UTC, datetime, timedelta
from itertools import combinations
from urllib.parse import quote

import pytest
import requests
from browsing import ATTACK, headline, labels, serving
from support import FIXED, hit

DAYS = "dt between '2025-03-11' and '2025-04-09'"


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
    journey = page.locator("[data-card=journey]").text_content()
    assert "Viewed/thanks" in journey and "Reached a goalorder" in journey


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


@pytest.mark.slow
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
    for link, model in (("The first source", "first"), ("All sources equally", "linear")):
        click(page, "[data-card=quality]", link)
        [(credited,)] = shop.query(
            "select sum(revenue) from mart_attribution_daily"
            f" where {DAYS} and model = '{model}' and campaign = 'spring'"
        )
        row = page.locator("[data-card=quality] tr", has_text="google / spring")
        revenue = row.locator("td").nth(3).get_attribute("data-value")
        assert float(revenue) == pytest.approx(credited)


def test_a_bot_a_rule_and_an_hour_lead_on(shop, page):
    click(page, "nav", "Bots and log")
    click(page, "[data-card=crawlers]", "Googlebot")
    top = f"select page from mart_crawler_pages_daily where {DAYS} and crawler = 'Googlebot' group by page order by sum(requests) desc, page limit 3"
    page.wait_for_selector("[data-card=crawler_pages]")
    assert [(name,) for name in labels(page.locator("#list"))[:3]] == shop.query(top)
    click(page, "#list", "Back")
    click(page, "[data-card=bot_rules]", "Says that it is a program")
    assert "Its agent or its address belongs to a program." in page.inner_text(
        "[data-card=bot_examples]"
    )
    click(page, "nav", "Health")
    page.locator("[data-card=health] [type=search]").fill("03-21 09:00")
    page.keyboard.press("Enter")
    click(page, "#list", "2025-03-21 09:00")
    page.wait_for_selector("[data-card=hour_pages]")
    assert labels(page.locator("#list"))[0] == "/failing/0"


def test_an_empty_split_keeps_its_controls_and_an_error_has_a_way_back(page, address):
    page.goto(f"{address}&tab=conversions&source=nobody")
    click(page, "[data-card=funnel_by]", "Device")
    assert "by=device" in page.url
    broken = page.context.browser.new_page()  # where the status is no problem
    assert broken.goto(f"{address}&from=2025-04-01&segment=nobody").status == 400
    click(broken, "main", "The same days without filters")
    assert broken.inner_text(".period") == "2025-04-01 to 2025-04-09"
    broken.close()


def test_changes_sort_by_their_size(page, address):
    page.goto(f"{address}&from=2025-04-03&list=pages")
    page.get_by_role("button", name="Change").click()
    texts = page.locator("#list tr:not(.rest) .row-change").all_inner_texts()
    sizes = [
        1e9 if text == "new" else float(re.sub(r"[^-\d.]", "", text.replace("↓", "-")))
        for text in texts
        if text
    ]
    assert sizes == sorted(sizes, reverse=True)
    assert (sizes[0], sizes[-1]) == (1e9, -100)


def test_countries_have_names_and_a_map(shop, page):
    click(page, "nav", "Audience")
    page.locator("[data-country=BR]").click()
    page.wait_for_selector("[data-filter=country]")
    assert page.inner_text("[data-filter=country] b") == "Brazil"
    assert labels(page.locator("[data-card=country]")) == ["Brazil"]


@pytest.mark.parametrize("tab", ["overview", "sources", "audience", "health"])
def test_it_fits_a_phone(page, address, tab):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(f"{address}&tab={tab}&from=2025-04-03&channel!=email")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    boxes = "[...document.querySelectorAll(where)].map(one => one.getBoundingClientRect()).filter(box => box.width)"
    assert page.evaluate(f"where => {boxes}.every(box => box.right <= 340)", "nav a, thead th")
    for chart in page.locator("[data-chart]").all():
        texts = [text.bounding_box() for text in chart.locator("svg text:visible").all()]
        assert [pair for pair in combinations(texts, 2) if overlap(*pair)] == []


def overlap(one, other):
    return all(
        min(one[at] + one[size], other[at] + other[size]) - max(one[at], other[at]) > 2
        for at, size in (("x", "width"), ("y", "height"))
    )
