"""Whole logs against figures that were not made by hivetrail."""

import gzip
import re

import pytest
from support import FENS_SETTINGS, Sandbox, assert_published, real_log

from benchmarks.browsers import browser_figures
from benchmarks.tracker import our_figures, tracker_figures
from examples.shop.files import write_shop
from examples.shop.truth import differences


def test_the_published_fens_results(new_site, engine):
    box = new_site(engine, **FENS_SETTINGS)
    box.run(real_log("fens/access.log"))
    assert_published(box.tables(["pageviews", "visits"]))
    assert box.query("select count(*) from ods_requests where kind = 'no_request'") == [(849,)]


@pytest.mark.parametrize(
    ("name", "lines", "rejected", "found"),
    [
        (
            "fens",
            14_619,
            [],
            "timezone: UTC\nhosts: [fens.me]\nasset_paths: []\nkeep_query: false\n",
        ),
        (
            "semicomplete",
            10_000,
            [(8899, "cut_off")],
            "timezone: UTC\nhosts: [semicomplete.com]\nasset_paths: []\nkeep_query: false\n",
        ),
        ("twiki", 1_535, [], "timezone: -08:00\n"),
    ],
)
@pytest.mark.slow
def test_real_logs_with_default_settings(new_site, monkeypatch, name, lines, rejected, found):
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: "UTC")
    box = new_site()
    box.run(real_log(f"{name}/access.log"))
    assert box.query("select sum(line_count) from mart_line_audit") == [(lines,)]
    assert box.query("select line_number, reason from ods_rejects") == rejected
    assert box.site.settings_file.read_text().endswith(f"# report_language: en\n{found}")


def test_the_course_site_stands_beside_its_tracker(new_site):
    theirs = tracker_figures(real_log("courses/tracker.tsv"))
    assert (theirs.views, theirs.visits, len(theirs.clients)) == (1456, 581, 528)
    box = new_site()
    box.run(real_log("courses/access.log"))
    ours, _ = our_figures(box.site)
    assert 0.9 <= ours.visits / theirs.visits <= 1.2
    assert 0.9 <= ours.views / theirs.views <= 1.3
    assert len(ours.clients & theirs.clients) >= 0.96 * 528


@pytest.mark.slow
@pytest.mark.parametrize(("name", "most"), [("shop", 1.25), ("school", 1.35), ("restaurant", 1.25)])
def test_recent_sites_stand_beside_their_browsers(new_site, name, most):
    log = real_log(f"recent/{name}.log.gz")
    theirs, box = browser_figures(log), new_site()
    box.run(log)
    ours, _ = our_figures(box.site)
    assert 0.9 <= ours.visits / theirs.visits <= most
    assert len(ours.clients & theirs.clients) >= 0.98 * len(theirs.clients)


@pytest.mark.slow
def test_a_site_that_logs_no_assets_keeps_its_people(new_site):
    log, box = real_log("recent/restaurant.log.gz"), new_site()
    asset = re.compile(
        rb'"\w+ \S*(?:\.(?:js|css|png|jpe?g|webp|svg|woff2?|[ot]tf|ico)\b|vary|ajax)'
    )
    lines = gzip.decompress(log.read_bytes()).splitlines(keepends=True)
    box.run(box.write("a.log", b"".join(line for line in lines if not asset.search(line))))
    people = browser_figures(log).clients
    assert len(our_figures(box.site)[0].clients & people) >= 0.98 * len(people)


def test_the_shop_gives_its_true_figures(tmp_path):
    truth = write_shop(tmp_path, 40_000, 20, seed=7)
    box = Sandbox(tmp_path)
    box.run(tmp_path / "access.log")
    assert differences(vars(truth), box.query) == {}
    assert "asset_paths: [/api/*, /image/*]" in box.site.settings_file.read_text()
