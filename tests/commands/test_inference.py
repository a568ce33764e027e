"""The settings that hivetrail works out."""

from pathlib import Path

import pytest
from support import OWN, hit, later

from hivetrail.settings import inference
from hivetrail.settings.file import settle
from hivetrail.settings.sources import read_sources
from hivetrail.site.folder import Site

OPTIONS = settle(Site(Path("site")), {}).parser_options(read_sources(Path("absent")))
NOON = "2025-07-01 12:00:00"


def samples(lines):
    return [inference.Sample("access.log", "".join(lines).encode())]


@pytest.mark.parametrize(
    ("machine", "offsets", "expected"),
    [
        ("Europe/Berlin", ["+0200"], "Europe/Berlin"),
        ("Europe/Berlin", ["+0100"], "+01:00"),  # not in July
        ("Europe/Berlin", ["+0000"], "UTC"),
        ("Etc/UTC", ["-0330", "-0330", "+0000"], "-03:30"),
    ],
)
def test_timezone(monkeypatch, machine, offsets, expected):
    monkeypatch.setattr(inference.tzlocal, "get_localzone_name", lambda: machine)
    lines = [hit("192.0.2.1", NOON, "/", offset=offset) for offset in offsets]
    assert inference.infer_timezone(samples(lines), OPTIONS) == expected


@pytest.mark.parametrize(
    ("referrer", "expected"),
    [
        ("blog.shop.co.uk", "shop.co.uk"),
        ("tea.github.io", "tea.github.io"),
        ("tea.wordpress.com", "tea.wordpress.com"),
    ],
)
def test_hosts_from_the_referrers_of_assets(referrer, expected):
    lines = [
        hit("192.0.2.1", NOON, "/a.png", referrer=f"https://{host}/")
        for host in (referrer, *["image.baidu.com"] * 3)
    ]
    assert inference.infer_hosts(inference.people_requests(samples(lines), OPTIONS), OPTIONS) == [
        expected
    ]


def test_hosts_from_the_log():
    hosts = ["www.a.com"] * 30 + ["b.org"] * 5 + ["scanner.net"]
    lines = [f"{host} {hit('192.0.2.1', NOON, '/')}" for host in hosts]
    assert inference.infer_hosts(inference.people_requests(samples(lines), OPTIONS), OPTIONS) == [
        "a.com",
        "b.org",
    ]


@pytest.mark.parametrize(("people", "expected"), [(30, ["/image/*"]), (29, [])])
def test_asset_paths_but_not_a_thank_you_page(people, expected):
    lines = [
        hit(f"192.0.2.{n}", later(NOON, after), request, status, referrer)
        for n in range(people)
        for after, request, status, referrer in (
            (0, "/checkout", 200, "-"),
            (1, f"/image/{n}", 200, f"{OWN}/checkout"),
            (40, "POST /checkout", 302, f"{OWN}/checkout"),
            (40, "/thanks", 200, f"{OWN}/checkout"),
        )
    ]
    rows = inference.people_requests(samples(lines), OPTIONS.replace(hosts=["example.com"]))
    assert inference.infer_asset_paths(rows, ["example.com"]) == expected
