"""The settings that hivetrail works out."""

from itertools import pairwise
from pathlib import Path

import pytest
import tzlocal
from support import OWN, hit, later

from hivetrail.settings.detect.hosts import infer_hosts
from hivetrail.settings.detect.pages import infer_asset_paths, infer_keep_query
from hivetrail.settings.detect.samples import Sample, people_requests
from hivetrail.settings.detect.time_zone import infer_timezone
from hivetrail.settings.file import settle
from hivetrail.settings.sources import read_sources
from hivetrail.site.folder import Site

OPTIONS = settle(Site(Path("site")), {}).parser_options(read_sources(Path("absent")))
NOON = "2025-07-01 12:00:00"


def samples(lines):
    return [Sample("access.log", "".join(lines).encode())]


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
    monkeypatch.setattr(tzlocal, "get_localzone_name", lambda: machine)
    lines = [hit("192.0.2.1", NOON, "/", offset=offset) for offset in offsets]
    assert infer_timezone(samples(lines), OPTIONS) == expected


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
    assert infer_hosts(people_requests(samples(lines), OPTIONS), OPTIONS) == [expected]


def test_hosts_from_the_log():
    hosts = ["www.a.com"] * 30 + ["b.org"] * 5 + ["scanner.net"]
    lines = [f"{host} {hit('192.0.2.1', NOON, '/')}" for host in hosts]
    assert infer_hosts(people_requests(samples(lines), OPTIONS), OPTIONS) == [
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
    rows = people_requests(samples(lines), OPTIONS.replace(hosts=["example.com"]))
    assert infer_asset_paths(rows, ["example.com"]) == expected


def rows_of(lines):
    return people_requests(samples(lines), OPTIONS)


def test_images_of_which_most_load_late_in_a_folder_beside_pages():
    lines = []
    for n in range(10):
        lines += [hit(f"192.0.2.{n}", NOON, "/shop/list")]
        lines += [
            hit(f"192.0.2.{n}", later(NOON, at), f"/shop/thumb/{at}", referrer=f"{OWN}/shop/list")
            for at in (1, 20, 40)
        ]
    assert infer_asset_paths(rows_of(lines), ["example.com"]) == ["/shop/thumb/*"]


def test_hosts_of_a_site_that_logs_no_assets():
    lines = [
        hit("192.0.2.1", NOON, "/a", referrer="https://blog.example.org/review"),
        hit("192.0.2.2", NOON, "/a", referrer="https://blog.example.org/review"),
        hit("192.0.2.1", later(NOON, 9), "/b", referrer=f"{OWN}/a"),
    ]
    assert infer_hosts(rows_of(lines), OPTIONS) == ["example.com"]


@pytest.mark.parametrize(
    ("url", "plain_views", "expected"),
    [
        ("/?p={}", 0, ["p"]),
        ("/index.php?title={}&sid={}", 0, ["title"]),
        ("/?p={}", 20, False),  # a few previews of the home page
        ("/?gclid={}", 0, False),
        ("/?zclick={}&ad={}", 0, False),
        ("/?s={}", 0, False),
        ("/blog?page={}", 0, False),
    ],
)
def test_keep_query(url, plain_views, expected):
    urls = [url.replace("{}", str(n)) for n in range(7)]
    lines = [hit("192.0.2.1", NOON, b, referrer=OWN + a) for a, b in pairwise(urls)]
    lines += [hit("192.0.2.2", NOON, "/")] * plain_views
    assert infer_keep_query(rows_of(lines), ["example.com"]) == expected
