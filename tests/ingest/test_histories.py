"""Any sequence of runs ends in the rows of one clean load."""

import re
import shutil

import pytest
from histories import LONG, SETTINGS, as_if_large, clean_load, history, play, traffic
from searching import hive_folders
from support import FIXED, ORIGIN, Sandbox, hit, later, walk

from hivetrail.cli.updating import take_back
from hivetrail.engines.duckdb import packing, writing
from hivetrail.engines.duckdb.store import PUBLISHED, Store

BERLIN = SETTINGS | {"timezone": "Europe/Berlin"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_random_histories(new_site, seed):
    finals, offers = history(traffic(seed, LONG), seed, files=4)
    box = new_site(**BERLIN)
    with as_if_large():
        play(box, offers)
    box.tables().assert_same(clean_load(new_site(**BERLIN), finals), ORIGIN)


@pytest.mark.slow
def test_a_touch_at_the_edge_of_its_time(new_site):
    """It is on 10 March in Berlin, and the order on 10 April, yet under 30 days lie between them."""
    touch = hit("10.0.0.5", "2025-03-10 22:50:00", "/?utm_source=letter")
    order = "".join(walk("10.0.0.5", "2025-04-09 22:10:00", ["/", "POST /order"]))
    for first, second in ((touch, order), (order, touch)):
        box = new_site(**BERLIN)
        play(box, [{"a.log": first}, {"b.log": second}])
        assert box.query("select distinct source from mart_attribution_daily") == [("letter",)]


@pytest.mark.slow
def test_a_second_that_is_cut_keeps_its_order(new_site):
    lines = [
        hit("10.0.0.1", later("2025-03-10 10:00:00", n // 3 * 100 + n // 3 % 2 * 40), f"/{n}")
        for n in range(24)
    ]
    box = new_site(**FIXED)
    play(
        box,
        [{"middle": lines[7:14], "first": lines[:11]}, {"rest": lines[4:20], "end": lines[20:]}],
    )
    assert box.query("select page from pageviews order by step") == [(f"/{n}",) for n in range(24)]


@pytest.mark.slow
def test_a_late_line_rebuilds_only_the_days_that_it_changes(new_site, monkeypatch):
    """Its assets prove a visitor that was taken for a bot three weeks later."""
    monkeypatch.setattr(writing.Part, "days_per_file", 1)  # so that the files tell the days
    monkeypatch.setattr(packing, "SMALL_BYTES", 0)
    lines = [*traffic(5, LONG), hit("10.0.0.9", "2025-04-05 12:00:00", "/item/1")]
    late = [hit("10.0.0.9", "2025-03-14 12:00:00", asset) for asset in ("/a.css", "/a.png")]
    box = new_site(**SETTINGS)
    box.run(box.write("a.log", lines))
    assert box.query("select dt from visits where ip = '10.0.0.9'") == []

    def files():
        tables = Store(box.site.warehouse).read(PUBLISHED).values()
        return {
            (day, *some) for t in tables if t.partition == "dt" for day, some in t.files.items()
        }

    before = files()
    box.run(box.write("late.log", late))
    assert box.query("select dt from visits where ip = '10.0.0.9'") == [("2025-04-05",)]
    rebuilt = {day for day, *_ in files() - before} - {"0000-00-00"}  # lines with no date
    assert rebuilt <= {f"2025-03-{day}" for day in range(12, 18)} | {
        f"2025-04-0{day}" for day in range(3, 9)
    }
    finals = ["".join(lines), "".join(late)]
    box.tables().assert_same(clean_load(new_site(**SETTINGS), finals), ORIGIN)


@pytest.mark.slow
def test_ids_that_arrive_later(new_site):
    """Under `visitor: user`, a request just before midnight learns its id from the next day."""
    settings = FIXED | {"visitor": "user"}
    signed_in = hit("10.0.0.1", "2025-03-11 00:00:05", "/b").replace("- -", "- ann")
    finals = [
        "".join(walk("10.0.0.1", "2025-03-08 23:50:00", ["/a"] * 146, every=1190)),
        signed_in + signed_in.replace("10.0.0.1", "10.0.0.2"),
        hit("10.0.0.2", "2025-03-10 23:30:05", "/too-early")
        + hit("10.0.0.2", "2025-03-11 00:00:09", "/after"),
    ]
    box = new_site(**settings)
    play(box, [{"access.log": content} for content in finals])
    tables = box.tables()
    tables.assert_same(clean_load(new_site(**settings), finals), ORIGIN)
    [ann] = set(tables.rows("pageviews", "visitor_id", page="/b"))
    # The walk's views come at 23:25:40 and 23:45:30, and only the last is within the gap.
    assert tables.rows("pageviews", "viewed_at", visitor_id=ann, dt="2025-03-10") == [
        "2025-03-10 23:45:50"
    ]


@pytest.mark.slow_hive
def test_a_history_on_hive_leaves_other_days_untouched(new_site, hive_server, no_reports_on_hive):
    finals, offers = history(traffic(3), 3, files=2)
    box = new_site("hive", **SETTINGS)
    play(box, [offers[0], offers[1] | offers[2], offers[3]])

    schemas = hive_folders(box.query)

    def files():
        paths = (path for schema in schemas for path in schema.glob("*/*=[0-9]*/**/*"))
        return {p: p.stat().st_mtime_ns for p in paths if p.is_file()}

    before = files()
    # One line makes the only visitor of the last day a bot, which empties that day.
    finals += [
        hit("10.0.0.3", "2099-01-01 10:00:00", "/robots.txt")
        + hit("10.9.9.9", "2025-03-08 10:00:00", "/")
    ]
    play(box, [{"new.log": finals[-1]}])
    after = files()
    touched = {re.search(r"=([\d-]+)", str(p))[1] for p in before if after.get(p) != before[p]}
    # The two days before, and the emptied day.
    assert "2099-01-01" in touched
    assert touched <= {"2025-03-06", "2025-03-07", "2025-03-08", "2099-01-01"}
    assert all(after[p] == before[p] for p in before if "dt=2025-03-01" in str(p))
    box.tables().assert_same(clean_load(new_site(**SETTINGS), finals), ORIGIN)


@pytest.mark.slow
def test_backfill_unload_and_changed_rules(new_site, capsys):
    box = new_site(**FIXED)
    march = box.write("march.log", walk("10.0.0.1", "2025-03-20 10:00:00", ["/a", "/b"], every=600))
    january = box.write("january.log", hit("10.0.0.1", "2025-01-05 10:00:00", "/a") + "junk\n")
    box.run(march)
    first = box.tables()

    box.run(january)
    assert box.query("select dt, new_visitors from mart_traffic_daily order by dt") == [
        ("2025-01-05", 1),
        ("2025-03-20", 0),
    ]
    january.unlink()
    take_back(box.site, [str(january)], None)
    box.tables().assert_same(first)

    march.unlink()  # the raw lines are in the site
    box.configure(visit_gap_seconds=600, goals={"b": "/b"})
    box.run()
    assert box.query("select entry_page, conversions from visits order by started_at") == [
        ("/a", 0),
        ("/b", 1),
    ]
    box.configure(timezone="-11:00")
    box.run()
    assert box.query("select distinct dt from ods_requests") == [("2025-03-19",)]

    copy = Sandbox(box.logs / "it's a [copy] 茶")
    shutil.move(box.site.root, copy.site.root)
    copy.run(copy.write("more.log", hit("10.0.0.2", "2025-03-20 10:00:00", "/c")))
    assert copy.query("select sum(pv) from mart_traffic_daily") == [(3,)]
    take_back(copy.site, ["1", "more.log"], None)
    assert not any(copy.tables().values())
    assert not any(copy.site.raw.rglob("*.gz"))


@pytest.mark.slow
def test_rejects_are_read_again_when_the_format_changes(new_site):
    box = new_site(**FIXED)
    lines = walk("10.0.0.1", "2025-03-20 10:00:00", ["/a", "/c"])
    box.run(box.write("a.log", [*lines, "1742464800 /b\n"]))
    assert "Rejected as unknown_format: 1 line\n" in box.cli("status").stdout
    assert "a.log:3: 1742464800 /b" in box.cli("status").stdout
    box.configure(log_format="$msec $request_uri")
    box.run()
    assert box.query("select outcome, line_count from mart_line_audit") == [("pageview", 3)]


@pytest.mark.slow
def test_three_years_of_page_views(new_site):
    days = [later("2022-01-01 10:00:00", n * 86400) for n in range(1096)]
    box = new_site(**FIXED)
    box.run(box.write("a.log", [hit("10.0.0.1", day, "/") for day in days]))
    daily = "select count(*), sum(pv), sum(new_visitors) from mart_traffic_daily"
    assert box.query(daily) == [(1096, 1096, 1)]
    assert box.query("select count(*), max(uv) from mart_traffic_monthly") == [(36, 1)]


@pytest.mark.slow
def test_three_years_of_days(new_site, engine):
    """Hive takes a while over each partition, so only one line in 30 reaches every table."""
    days = [later("2022-01-01 10:00:00", n * 86400) for n in range(1096)]
    lines = [hit("10.0.0.1", day, "/" if day[8:10] == "01" else "/a.css") for day in days]
    box = new_site(engine, **FIXED)
    box.run(box.write("a.log", lines))
    assert box.query("select count(*), sum(line_count) from mart_line_audit") == [(1096, 1096)]
    monthly = "select count(*), sum(pv), sum(new_visitors) from mart_traffic_monthly"
    assert box.query(monthly) == [(36, 36, 1)]
