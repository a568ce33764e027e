"""What an operator may do to a whole site, and what each command then says."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import time
from dataclasses import replace
from pathlib import Path

import pytest
from loading import numbered
from support import FIXED, Sandbox, hit, later

from hivetrail.cli.updating import take_back
from hivetrail.engines.duckdb.store import DRAFT, PUBLISHED, Store
from hivetrail.ingest.store.recovery import open_catalog
from hivetrail.settings.file import read_given

SETTINGS = FIXED | {"count_bots": True}
VIEWS = "select count(*) from pageviews"
EVER = ("--max-age-hours", "1000000")


@pytest.fixture
def box(new_site):
    box = new_site(**SETTINGS)
    box.run(box.write("a.log", numbered(30)))
    return box


def test_a_format_1_site_opens_whole(tmp_path):
    """Format 1 was given 20 lines, then those with 10 more and junk, and another log of 10."""
    with tarfile.open(Path(__file__).with_name("format_1_site.tar.gz")) as archive:
        archive.extractall(tmp_path, filter="data")
    box = Sandbox(tmp_path)
    assert re.search("migrated from format 1 .* figures may move", box.cli("status").stderr)
    first_query = box.cli("sql", "--format", "csv", VIEWS)
    assert first_query.stdout.split() == ["_c0", "40"]
    assert "may move" not in first_query.stderr
    assert "a.log:31: junk" in box.cli("status").stdout

    box.site.catalog_file.unlink()  # raw/ now describes itself
    again = box.cli("run", box.write("c.log", numbered(15, 100))).stderr
    assert "Loaded 5 new lines from 1 file. Recognised 10 lines" in again
    assert box.query(VIEWS) == [(45,)]


@pytest.mark.slow
def test_tables_of_an_earlier_release_are_built_before_they_are_read(box):
    store = Store(box.site.warehouse)
    tables = store.read(PUBLISHED)
    [name] = [name for name in tables if name.endswith(".int_judged_days")]
    older = replace(tables.pop(name), name=name.replace("judged", "asset"))
    for manifest in (DRAFT, PUBLISHED):
        store.write(manifest, tables | {older.name: older})
    with open_catalog(box.site) as catalog:
        build = json.loads(catalog.fact("built_duckdb"))[:4]  # as that release wrote it
        catalog.set_facts(version="0.2.0", built_duckdb=json.dumps(build))

    assert "built by 0.2.0" in box.cli("report").stderr
    shown = box.cli("sql", "show tables")
    assert "int_judged_days" in shown.stdout and "int_asset_days" not in shown.stdout
    assert shown.stderr == ""


@pytest.mark.slow
def test_an_older_or_corrupt_warehouse_is_built_again(box):
    backup = shutil.copytree(box.site.warehouse, box.logs / "backup")
    box.run(box.write("b.log", numbered(10, 100)))
    box.cli("status", *EVER)

    shutil.rmtree(box.site.warehouse)
    shutil.move(backup, box.site.warehouse)
    box.cli("status", *EVER, code=4)
    box.run()
    assert box.query(VIEWS) == [(40,)]

    for path in box.site.warehouse.rglob("*.parquet"):
        path.write_text("spoilt")
    box.cli("status", *EVER, code=4)
    box.run()
    assert box.query(VIEWS) == [(40,)]


@pytest.mark.slow
def test_a_lost_chunk_is_named_keeps_its_rows_and_is_healed(box, capsys):
    [chunk] = box.site.raw.glob("*/*.gz")
    chunk.unlink()
    assert f"{chunk} is missing" in box.cli("status").stdout
    assert box.run(full_refresh=True) == 3
    assert "It held 30 lines of" in capsys.readouterr().err
    assert box.query(VIEWS) == [(30,)]
    assert box.run(box.logs / "a.log") == 0
    assert box.query(VIEWS) == [(30,)]


@pytest.mark.slow
def test_some_models_alone_do_not_make_the_tables_whole(box):
    box.configure(visit_gap_seconds=1)
    box.cli("dbt", "run", "--select", "pageviews")
    box.cli("status", *EVER, code=4)
    box.run()
    assert box.query("select count(*) from visits") == [(30,)]


@pytest.mark.slow
def test_status_and_sql_answer_during_a_load(box):
    with box.command("run", "-") as loading:
        loading.stdin.write("".join(numbered(5000, 100)))  # more than a pipe holds
        loading.stdin.flush()
        assert "30 lines" in box.cli("status").stdout
        assert box.query(VIEWS) == [(30,)]
        loading.communicate("")
    assert box.query(VIEWS) == [(5030,)]


@pytest.mark.slow
def test_settings_found_from_an_unloaded_log_are_found_again(new_site):
    def site_log(host, offset):
        return [
            hit(f"192.0.2.{n % 250}", at, "/a.css", referrer=f"https://{host}/", offset=offset)
            for n in range(5000)
            for at in [later("2025-03-12 10:00:00", n)]
        ]

    box = new_site(asset_paths=["/mine/*"])
    box.run(box.write("theirs.log", site_log("example.org", "+0800")))
    assert read_given(box.site)["hosts"] == ["example.org"]
    box.run(box.write("ours.log", site_log("example.com", "-0300")))
    take_back(box.site, [str(box.logs / "theirs.log")], None)
    assert read_given(box.site) == {
        "asset_paths": ["/mine/*"],
        "timezone": "-03:00",
        "hosts": ["example.com"],
        "keep_query": False,
    }


@pytest.mark.slow
def test_a_spoilt_or_unwritable_cache(new_site, tmp_path):
    box = new_site(**SETTINGS)
    cache = {"HIVETRAIL_CACHE": str(tmp_path)}
    box.cli("run", box.write("a.log", numbered(3)), env=cache)
    [manifest] = tmp_path.glob("manifest-*")
    os.truncate(manifest, 1000)
    box.cli("run", box.write("a.log", numbered(4)), env=cache)
    no_home = {"HOME": str(manifest), "XDG_CACHE_HOME": "", "HIVETRAIL_CACHE": ""}
    box.cli("run", box.write("a.log", numbered(5)), env=no_home)
    assert box.query(VIEWS) == [(5,)]


@pytest.mark.slow
def test_many_goals_and_segments_do_not_slow_a_run_with_nothing_new(new_site):
    box = new_site(
        **SETTINGS,
        goals={f"g{n}": f"/{n}" for n in range(100)},
        segments={f"s{n}": f"pageviews > {n}" for n in range(100)},
    )
    box.run(box.write("a.log", numbered(3)))
    before = time.process_time()
    box.run()
    assert time.process_time() - before < 3


PEAK_GROWTH = """
import gc, resource, sys
from hivetrail_parser.batch import Parser
from hivetrail_parser.files import RawFile
from hivetrail.settings.file import read_settings
from hivetrail.site.folder import Site
from pathlib import Path

gc.disable()
parser = Parser(read_settings(Site(Path("absent"))).parser_options([]))
block, peaks = sys.stdin.buffer.read(), []
for _ in range(20):
    assert len(RawFile(parser, "a.log").parse(block).unread) == 20
    peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
print((peaks[-1] - peaks[2]) // 1024)
"""


def test_junk_throughout_a_log_holds_no_memory():
    lines = numbered(20_000)
    lines[::1000] = ["junk\n"] * 20
    growth = subprocess.check_output(
        [sys.executable, "-c", PEAK_GROWTH], input="".join(lines)[:-1], text=True
    )
    assert int(growth) < 20  # MB, over 17 blocks of 4 MB


@pytest.mark.slow
def test_millions_of_empty_lines(new_site):
    box = new_site(**SETTINGS)
    with box.command(
        "run", box.write("a.log", "".join(numbered(30)) + "\n" * (8 << 20))
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert (status, usage.ru_maxrss < 1 << 20) == (0, True)
    audit = "select outcome, line_count from mart_line_audit order by outcome"
    assert box.query(audit) == [("pageview", 30), ("skipped", 8 << 20)]
