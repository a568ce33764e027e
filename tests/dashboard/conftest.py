from datetime import date, datetime
from urllib.parse import quote

import pytest
from browsing import ATTACK, serving
from playwright.sync_api import sync_playwright
from support import GOOGLEBOT, Sandbox, hit, later, need, walk

from examples.shop.files import write_shop

DAY = "2025-03-20 10:00:00"


def is_logged(line):
    """The log lacks 29 March, and ends at 14:00 on 9 April."""
    at = datetime.strptime(line.partition("[")[2][:20], "%d/%b/%Y:%H:%M:%S")
    return at.date() != date(2025, 3, 29) and at < datetime(2025, 4, 9, 14)


def seldom_seen():
    """What the generator does not make, morning and evening, so that every card has rows."""
    yield from (
        hit("192.0.2.9", f"2025-03-{at}", "/", agent=GOOGLEBOT) for at in ("28 23:55", "30 00:05")
    )
    for n in range(40):
        ip, at = f"203.0.114.{n}", later("2025-03-21 09:00:00", n * 43200)
        origin = (
            "https://xn--bcher-kva.de/",
            "https://chatgpt.com/",
            "https://www.bing.com/?q=tea",
        )[n % 3]
        yield hit(ip, at, "/", referrer=origin)
        yield from walk(ip, later(at, 1), ["/a.css", "/a.png"], every=0)
        yield from walk(ip, later(at, 30), [f"/search?q=mug{n % 2}", "/menu.pdf"])
        yield hit(ip, later(at, 90), f"/failing/{n % 3}", 502, more=" rt=1.5")
        yield hit(ip, later(at, 99), f"/gone/{n // 30}", 404, "https://xn--bcher-kva.de/links")


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    write_shop(folder, 12_000, 40)
    box, text = Sandbox(folder), quote(ATTACK)
    hostile = [
        line
        for n in range(150)
        for line in (
            *walk(
                f"198.51.100.{n}",
                DAY,
                [
                    f"/{text}?utm_source={text}&utm_campaign={text}&utm_term={text}&token=SECRET",
                    f"/{text}/2",
                ],
            ),
            hit(
                f"198.51.100.{n}",
                later(DAY, 60),
                "/gone;jsessionid=SECRET",
                404,
                "http://ann:SECRET@203.0.113.77/a?SECRET",
            ),
            hit(
                f"2001:db8:{n + 1}::1",
                DAY,
                f"/from/2001:db8::99/{n}" + "<" * 3000,
                referrer="http://203.0.113.77/",
            ).replace("- -", "- SECRET"),
            hit("192.0.2.1", DAY, "/", agent=f"{ATTACK} bot"),
            *(hit(f"198.51.100.{n}", DAY, asset) for asset in ("/a.css", "/a.png")),
            *(hit(f"2001:db8:{n + 1}::1", DAY, asset) for asset in ("/a.css", "/a.png")),
        )
    ]
    (box.site.root / "notes.csv").write_text(f"day,note\n2025-03-19,Spring sale, {ATTACK}\n")
    lines = [*(folder / "access.log").read_text().splitlines(True), *seldom_seen()]
    box.run(
        box.write("access.log", list(filter(is_logged, lines))),
        box.write("hostile.log", [*hostile, hit("192.0.2.2", "2099-01-01", "/")]),
    )
    return box


@pytest.fixture(scope="module")
def browser():
    quiet = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=need("chromium"), args=quiet)


@pytest.fixture(scope="session")
def address(shop):
    with serving(shop) as address:
        yield address
