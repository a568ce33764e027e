"""keep_personal_days leaves nothing personal of an old day, and changes no figure."""

import gzip
import hashlib
import re
import shutil
import stat
from typing import NamedTuple

import pytest
from histories import SETTINGS, as_if_large, traffic
from plain_dbt import PlainDbt, PlainDuckDB, copy_project
from searching import addresses_in, every_byte, hive_folders, text_under
from support import FIXED, OWN, Sandbox, Tables, hit, kill_when, later, table_names

from hivetrail.build.reading import reading
from hivetrail.cli.updating import take_back
from hivetrail.dashboard.queries import Asker
from hivetrail.dashboard.selection import Choice
from hivetrail.dashboard.view import View
from hivetrail.errors import HivetrailError

ANN, BOB, EARLY = "198.51.100.97", "203.0.113.5", "2025-02-21 10:00:00"
FIGURES = [
    name
    for name in table_names()
    if name[:5] == "mart_" and name not in ("mart_ips_daily", "mart_line_audit")
]
GOALS = SETTINGS | {"goals": SETTINGS["goals"] | {"join": "/join?mod=reg*"}}


class Unexpired(NamedTuple):
    box: Sandbox
    lines: list
    figures: Tables
    secrets: str
    old_addresses: set

    def assert_gone_from(self, text):
        assert re.findall(self.secrets, text) == []
        assert not self.old_addresses & addresses_in(text)
        assert "192.0.2.99" in text  # of a day that is kept


@pytest.fixture(scope="module")
def before(new_site):
    """The generated days end on 7 March, so with 5 days kept, 1 March is the last to expire."""
    lines = [
        hit(ANN, EARLY, "/join?mod=regann77&mail=ann@example.org&pin4711").replace(
            "- -", "- annlee"
        ),
        f"junk from {ANN}\n",
        *(hit(ANN, EARLY, asset) for asset in ("/a.css", "/a.png")),
        hit(ANN, later(EARLY, 30), "/reset/9f8e7d6c5b4a39281706f5e4", referrer=f"{OWN}/?k=hush77"),
        hit(ANN, later(EARLY, 60), "/a", referrer=f"{OWN}/reset/9f8e7d6c5b4a39281706f5e4?k=hush77"),
        *traffic(6),
        hit("192.0.2.99", "2099-01-01 00:00:00", "/"),
    ]
    box = new_site(**GOALS)
    box.run(box.write("a.log", lines))
    [(ann,)] = box.query(f"select distinct visitor_id from pageviews where ip = '{ANN}'")
    old = box.query(
        "select ip from ods_requests where ip is not null group by ip having max(dt) < '2025-03-02'"
    )
    assert len(old) > 50
    assert box.query("select dt from mart_goals_daily where goal = 'join'") == [(EARLY[:10],)]
    secrets = f"annlee|ann@|ann77|pin4711|hush77|9f8e7d6c|{ann}"
    return Unexpired(box, lines, box.tables(FIGURES), secrets, {ip for (ip,) in old})


def addresses_reported(box):
    with reading(box.site, "test", box.engine) as (engine, built):
        return View(Asker(engine), built, Choice()).totals["ips"].value


@pytest.mark.slow
def test_expiry_in_steps_then_a_restore(before, new_site, tmp_path, capsys):
    box = new_site(**GOALS, keep_personal_days=9)
    with as_if_large():
        box.run(box.write("a.log", before.lines))
    assert "Personal data from 2024-11-30 to 2025-02-25 has expired" in capsys.readouterr().err
    box.configure(keep_personal_days=5)
    box.run()
    box.tables(FIGURES).assert_same(before.figures)
    before.assert_gone_from(every_byte(box))

    restored = Sandbox(tmp_path)
    shutil.copytree(box.site.raw, restored.site.raw)
    for name in ("FORMAT", "hivetrail.yml"):
        shutil.copy(box.site.root / name, restored.site.root)
    late = restored.write("late.log", hit(BOB, EARLY, "/late"))
    assert restored.run(restored.write("again.log", before.lines), late) == 0
    assert f"{late} has 1 new line for expired days" in capsys.readouterr().err
    restored.tables(FIGURES).assert_same(before.figures)
    left = every_byte(restored)
    before.assert_gone_from(left)
    assert BOB not in addresses_in(left)
    assert stat.S_IMODE(restored.site.root.stat().st_mode) == 0o700

    restored.configure(**GOALS | {"goals": {"reset": "/reset/*"}, "keep_query": True})
    restored.run()
    assert restored.query("select dt from mart_goals_daily") == [(EARLY[:10],)]
    assert "cannot reach expired days" in capsys.readouterr().err
    assert addresses_reported(restored) == addresses_reported(before.box)


@pytest.mark.slow_hive
def test_expiry_on_hive_then_a_change_of_engine(before, new_site):
    box = new_site("hive", **GOALS, keep_personal_days=5)
    box.run(box.write("a.log", before.lines))
    before.assert_gone_from(every_byte(box))
    box.tables(FIGURES).assert_same(before.figures)
    box.engine = "duckdb"
    box.run()
    box.tables(FIGURES).assert_same(before.figures)


@pytest.mark.slow
def test_kill_during_expiry(before, new_site):
    box = new_site()
    shutil.copytree(before.box.site.root, box.site.root)
    box.configure(**GOALS, keep_personal_days=5)
    chunks = set(box.site.raw.rglob("*.gz"))
    kill_when(box.command("run"), box.has_begun("load_files"))
    kill_when(box.command("run"), lambda: set(box.site.raw.rglob("*.gz")) - chunks)
    kill_when(box.command("run"), lambda: not any(chunk.exists() for chunk in chunks))
    box.run()
    box.tables(FIGURES).assert_same(before.figures)
    before.assert_gone_from(every_byte(box))


@pytest.mark.slow
def test_plain_dbt_expires_rows_and_leaves_the_logs(before, engine, request, tmp_path):
    logs, folder = tmp_path / "logs", copy_project(tmp_path / "project")
    logs.mkdir()
    third = len(before.lines) // 3
    for number, start in enumerate((0, third, third * 2)):
        lines = before.lines[start : start + third if number < 2 else None]
        (logs / f"{number}.log").write_text("".join(lines))
    given = GOALS | {"raw_logs": str(logs), "keep_personal_days": 9}
    dbt = (
        PlainDbt(folder, request.getfixturevalue("hive_server"), "expiry", **given)
        if engine == "hive"
        else PlainDuckDB(folder, **given)
    )
    dbt("seed")
    assert "from 2024-11-30 to 2025-02-25 has expired" in dbt("run --select +ods_requests")
    assert ANN in (logs / "0.log").read_text()

    # The rows of a file that is gone expire too, and no file needs to be new for that.
    (logs / "1.log").unlink()
    dbt.vars["keep_personal_days"] = 5
    assert "to 2025-03-01 has expired" in dbt("run --select +ods_requests")
    assert "keep_personal_days was 5 and is now null" in dbt("run", 1, keep_personal_days=None)

    (logs / "0.log.gz").write_bytes(gzip.compress((logs / "0.log").read_bytes()))
    (logs / "0.log").unlink()
    (logs / "late.log").write_text(hit(BOB, EARLY, "/late"))
    assert "late.log has 1 new line for expired days" in dbt("run --full-refresh")
    dbt.tables(FIGURES).assert_same(before.figures)
    assert dbt.query("select sum(line_count) from mart_line_audit") == [(len(before.lines) + 1,)]
    left = text_under(folder, *(hive_folders(dbt.query) if engine == "hive" else []))
    before.assert_gone_from(left)
    assert BOB not in addresses_in(left)


@pytest.mark.slow
def test_a_small_site_with_strays_forms_and_a_stranger(new_site, monkeypatch, capsys):
    monkeypatch.setenv("HIVETRAIL_DUCKDB_MEMORY", "300MB")
    box = new_site(**FIXED | {"keep_query": True}, keep_personal_days=3)
    old = [
        hit(ANN, "2025-03-01 10:00:00", "/quote?name=Annlee&call=5550123"),
        hit(ANN, "2025-03-01 10:01:00", "/?p=17"),
        *(hit(f"192.0.2.{n}", "2025-03-01 11:00:00", "/shop?show=pots") for n in range(5)),
        *(
            hit(BOB, "2025-03-01 12:00:00", "/a.css?" + "&".join(f"{n}{m}" for m in range(3900)))
            for n in range(100)
        ),
    ]
    kept = [
        hit(ip, f"2025-03-{day:02} 10:00:00", "/") for day in range(2, 6) for ip in (ANN, BOB, BOB)
    ]
    strays = [hit(BOB, f"2026-03-{day:02} 10:00:00", "/") for day in (5, 6, 7)]
    logs = [box.write("old.log", old), box.write("new.log", kept + strays)]
    box.run(*logs)
    said = capsys.readouterr().err
    assert "from 2025-03-01 to 2025-03-01 has expired" in said
    assert "The lines from 2026-03-05 on are too few" in said
    assert box.query(
        "select page, pv from mart_pages_daily where dt = '2025-03-01' order by page"
    ) == [
        ("/?p=17", 1),
        ("/quote?(expired)", 1),
        ("/shop?show=pots", 5),
    ]
    unsalted = hashlib.md5(ANN.encode()).hexdigest()[:16]
    assert re.findall(f"Annlee|5550123|{unsalted}", every_byte(box)) == []
    assert box.query("select ips from mart_traffic_monthly where month_start < '2026'") == [(7,)]

    with pytest.raises(HivetrailError, match=r"107 lines would go .* add --yes"):
        take_back(box.site, ["old.log"], None)
    assert box.run(*logs) == 0
    assert "Nothing new" in capsys.readouterr().err
    take_back(box.site, ["old.log"], None, is_confirmed=True)
    assert box.query("select min(dt) from ods_requests") == [("2025-03-02",)]
