from urllib.parse import quote

import pytest
from browsing import ATTACK
from playwright.sync_api import sync_playwright
from support import Sandbox, hit, later, need, walk

from examples.shop.files import write_shop

DAY = "2025-03-20 10:00:00"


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
    box.run(
        folder / "access.log",
        box.write("hostile.log", [*hostile, hit("192.0.2.2", "2099-01-01", "/")]),
    )
    return box


@pytest.fixture(scope="module")
def browser():
    quiet = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=need("chromium"), args=quiet)
