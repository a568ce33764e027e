"""The report, in a real browser with no network."""

import json
import re
from datetime import date, timedelta

import pytest
from browsing import ATTACK, headline, labels
from support import FIXED, OWN, hit, later

from hivetrail.dashboard.selection import Choice, Period, choose_period


@pytest.fixture
def visit(browser):
    problems = []

    def visit(path, **options):
        page = browser.new_page(offline=True, **options)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on(
            "request", lambda request: request.url == path.as_uri() or problems.append(request.url)
        )
        page.goto(path.as_uri())
        return page

    yield visit
    assert problems == []


def test_every_chart_is_drawn_and_hostile_text_stays_text(shop, visit):
    page = visit(shop.site.report_file)
    assert page.locator(".period").inner_text() == "2025-03-11 to 2025-04-09"
    charts = page.locator("[data-chart]").all()
    assert [chart.get_attribute("data-chart") for chart in charts] == [
        "trend",
        "quality",
        "flow",
        "heat",
    ]
    for chart in charts:
        assert chart.locator("svg path").count() > 5
        chart.scroll_into_view_if_needed()
    tips = []
    for chart in charts[1:3]:
        chart.scroll_into_view_if_needed()
        for shape in chart.locator("svg path[fill^='#'], svg path[fill^='rgb']").all():
            box = shape.bounding_box()
            page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            tips += [
                (chart.get_attribute("data-chart"), text)
                for text in chart.locator("div div div").all_text_contents()
            ]
    assert {name for name, text in tips if ATTACK in text} == {"quality", "flow"}
    assert f"/{ATTACK}" in labels(page.locator("[data-card=pages]"))
    assert page.evaluate("[window.hacked, document.images.length]") == [None, 0]


def test_it_is_small_and_keeps_no_secrets(shop):
    html = shop.site.report_file.read_text()
    ours = re.sub(r"(?s)<script>.*?</script>", "", html)
    assert len(html.encode()) < 3_000_000
    assert "203.0.x.x" in ours
    assert re.findall(r"SECRET|203\.0\.113|198\.51\.100|db8::99", ours) == []


def test_figures_equal_the_marts(shop, visit, tmp_path):
    shop.cli(
        "report", "--from", "2025-03-17", "--to", "2025-03-23", "--output", tmp_path / "week.html"
    )
    page = visit(tmp_path / "week.html")
    week = "from mart_traffic_weekly where week_start = '2025-03-17'"
    days = "where dt between '2025-03-17' and '2025-03-23'"
    [figures] = shop.query(
        f"select pv, uv, ips, visits, bounce_rate, avg_visit_seconds, pages_per_visitor {week}"
    )
    [(conversions, converted, revenue)] = shop.query(
        f"select sum(conversions), sum(converted_visits), sum(revenue) from mart_sources_daily {days}"
    )
    [(cost,)] = shop.query(f"select sum(cost) from mart_traffic_quality {days}")
    money = (revenue, revenue / conversions, cost / conversions)
    shown = tuple(headline(page).values())
    assert shown[:8] == (*figures, conversions)
    assert shown[8:] == pytest.approx((converted / figures[3], *money))
    [(before,)] = shop.query(f"select pv {week.replace('17', '10')}")
    assert page.locator(".change").first.inner_text() == f"↑ {figures[0] / before - 1:.1%}"

    def column(card, index):
        cells = page.locator(f"[data-card={card}] tbody tr td:nth-of-type({index})").all()
        return [int(cell.get_attribute("data-value") or 0) for cell in cells]

    steps = shop.query(
        f"select step, sum(visits), sum(dropped), sum(went_back) from mart_funnels_daily {days} group by step order by step"
    )
    assert list(zip(column("funnel", 1), column("funnel", 4), column("funnel", 5))) == [
        step[1:] for step in steps
    ]
    assert (len(column("pages", 1)), sum(column("pages", 1))) == (51, figures[0])
    assert sum(column("source", 1)) == figures[3]
    assert [(sum(column("lines", 1)),)] == shop.query("select sum(line_count) from mart_line_audit")


def test_a_filter_in_chinese_on_a_phone(shop, visit, tmp_path):
    options = [
        "--from",
        "2025-02-01",
        "--to",
        "2025-06-30",
        "--lang",
        "zh",
        "--output",
        tmp_path / "zh.html",
    ]
    shop.cli("report", "--segment", "mobile_search", "--where", "pageviews > 1", *options)
    page = visit(
        tmp_path / "zh.html",
        viewport={"width": 360, "height": 700},
        color_scheme="dark",
        has_touch=True,
    )
    chosen = "from visits where device = 'mobile' and channel = 'search' and pageviews > 1"
    found = headline(page)
    assert [(found["pv"], found["uv"], found["visits"])] == shop.query(
        f"select sum(pageviews), count(distinct visitor_id), count(*) {chosen}"
    )
    assert labels(page.locator("[data-card=device]")) == ["手机"]
    assert page.locator("[data-card=crawlers] .unfiltered").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate(
        "[...document.querySelectorAll('table:not(.hours)')].every(t => t.offsetWidth <= t.parentNode.offsetWidth)"
    )
    assert "页面请求过多" in page.locator("[data-card=crawlers]").text_content()
    page.locator(".term").first.tap()
    assert "机器人" in page.locator("#tip").inner_text()


def test_tables_sort_and_search_by_keyboard(shop, visit):
    page = visit(shop.site.report_file)
    card = page.locator("[data-card=device]")
    card.locator("thead button").first.press("Enter")
    assert labels(card) == ["Desktop", "Mobile", "Tablet"]
    card.locator("thead button").first.press("Enter")
    assert labels(card) == ["Tablet", "Mobile", "Desktop"]
    card.locator("input").fill("mob")
    assert labels(card) == ["Mobile"]
    card.locator("input").fill("nowhere")
    assert "only its top rows" in card.inner_text()
    assert page.locator("[data-card=city]").count() == 0  # it is not set up

    more = page.locator("[data-card=pages] .more")
    more.press("Enter")
    more.press("Enter")
    assert 0 < more.bounding_box()["y"] < page.viewport_size["height"]


def test_charts_need_no_network(shop, visit, tmp_path):
    offline = {"HIVETRAIL_CACHE": str(tmp_path), "HIVETRAIL_MAVEN_REPOSITORY": "none://"}
    shop.cli("report", "--output", tmp_path / "offline.html", env=offline)
    assert visit(tmp_path / "offline.html").locator("[data-chart] svg").count() == 4


def test_on_paper(shop, visit):
    page = visit(shop.site.report_file, color_scheme="dark")
    page.evaluate("""addEventListener("beforeprint", () => window.printed = [
        [...document.querySelectorAll("[data-chart] svg")].map(svg => +svg.getAttribute("width")),
        document.querySelector("[data-chart=trend] svg text").getAttribute("fill")])""")
    assert page.pdf(format="A4").count(b"/Type /Page\n") > 5
    assert page.evaluate("window.printed") == [
        [640] * 4,
        "#636a77",
    ]  # A4 has 718 px within its margins
    page.locator("[data-card=heat] summary").click()
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 718, "height": 1000})
    hours = page.locator("table.hours")
    assert len(labels(hours)) == 24
    assert hours.bounding_box()["x"] + hours.bounding_box()["width"] <= 718
    assert len(labels(page.locator("[data-card=pages]"))) == 51


def test_the_paths_table_has_the_charts_numbers(shop, visit):
    page = visit(shop.site.report_file)
    links = json.loads(page.locator("#data").text_content())["flow"]["links"]
    cells = page.locator("[data-card=flow] tbody td:last-child").all()
    assert [int(cell.get_attribute("data-value")) for cell in cells] == [
        link["value"] for link in links
    ]


@pytest.mark.slow
def test_unfinished_days_and_what_changed(new_site, visit, tmp_path):
    """Each hour has one direct visit and, until the last day, one from a search."""
    hours = [later("2025-03-01 00:00:00", n * 3600) for n in range(4 * 24 + 6)]
    lines = [hit("192.0.2.1", at, "/") for at in hours]
    lines += [hit("192.0.2.2", at, "/", referrer="https://www.bing.com/") for at in hours[:72]]
    lines += [hit("192.0.2.1", hours[0], "/gone", 404, f"{OWN}/%D8%AE%D8%A7%D9%86%D9%87?p=6&k=v")]
    box = new_site(**FIXED)
    box.run(box.write("a.log", lines))

    def report(*options):
        box.cli("report", *options, "--output", tmp_path / "r.html")
        return visit(tmp_path / "r.html")

    page = report("--from", "2025-03-05")
    assert page.locator(".change").first.inner_text() == "0.0%"
    assert "unfinished" in page.locator("#overview").inner_text()
    trend = json.loads(page.locator("#data").text_content())["trend"]
    assert [row["pv"] for row in trend] == [1] * 6 + [None] * 18

    page = report("--from", "2025-03-04", "--to", "2025-03-04")
    assert labels(page.locator("[data-card=changes]"))[0] == "bing"
    page = report("--from", "2025-03-02")
    assert page.locator(".change").count() == 0
    page = report("--where", "pageviews > 5")
    assert "Nothing matched. The logs have 2025-03-01 to 2025-03-05" in page.inner_text("main")
    assert f"{OWN}/خانه?p=6" in page.inner_text("[data-card=broken_links]")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--segment", "nobody"], "has mobile_search, buyers"),
        (["--where", "1 = 1) or (1 = 1"], "--where is wrong"),
        (["--from", "2025-04-02", "--to", "2025-04-01"], "swap them"),
    ],
)
def test_bad_choices(shop, arguments, message):
    assert message in shop.cli("report", *arguments, code=1).stderr


@pytest.mark.parametrize(
    ("more", "last"),
    [
        ({}, "2025-02-09"),
        ({"2099-01-01": 500}, "2025-02-09"),
        ({"2025-06-01": 2}, "2025-02-09"),
        ({"2025-06-01": 40}, "2025-06-01"),
    ],
)
def test_the_default_period_passes_over_stray_dates(more, last):
    views = {date(2025, 1, 1) + timedelta(n): 100 for n in range(40)} | {
        date.fromisoformat(day): n for day, n in more.items()
    }
    end = date.fromisoformat(last)
    assert choose_period(Choice(), views, date(2025, 12, 31)) == Period(
        date(2025, 1, 11) if end.month == 2 else end, end
    )
