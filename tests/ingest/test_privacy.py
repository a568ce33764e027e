"""What was unloaded, erased or has expired is in no byte of the site."""

import gzip
import re
import shutil
import stat
import zipfile
from pathlib import Path

import pytest
from histories import SETTINGS, traffic
from pyarrow import parquet
from support import FIXED, OWN, Sandbox, hit, later, table_names, walk

from hivetrail.cli.updating import erase_person, take_back
from hivetrail.ingest import removal

ANN, BOB = "198.51.100.97", "203.0.113.5"
AUDIT = "select outcome, sum(line_count) from mart_line_audit group by outcome order by outcome"


def every_byte(box):
    """Of the site and of Hive's warehouse, with compressed files opened."""
    roots = [box.site.root]
    if box.engine == "hive":
        described = box.query("describe formatted visits")
        roots += [
            Path(r[1].strip().removeprefix("file:")).parent
            for r in described
            if r[0].startswith("Location")
        ]
    parts = []
    for path in (path for root in roots for path in root.rglob("*") if path.is_file()):
        data = path.read_bytes()
        assert not zipfile.is_zipfile(path)
        if data[:4] == b"PAR1":
            data += str(parquet.ParquetFile(path).read().to_pylist()).encode()
        parts.append(gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data)
    return b"\n".join(parts).decode("utf-8", "replace")


def shared_log():
    ann = [
        line.replace("- -", "- annlee")
        for line in walk(ANN, "2025-03-12 10:00:00", ["/a?k=hush77", "/b"])
    ]
    bob = walk(BOB, "2025-03-12 10:00:10", ["/a", f"/find?who={ANN}", "/c"])
    return [bob[0], *ann, f"junk from {ANN}\n", *bob[1:], hit(ANN, "2099-01-01 00:00:00", "/later")]


def test_erasing_an_address(new_site, engine, capsys):
    box = new_site(engine, **FIXED)
    *lines, future = shared_log()
    box.run(box.write("a.log", lines))
    erase_person(box.site, "ip", ANN, None, is_confirmed=False)
    assert "With --yes, this would erase 3 lines" in capsys.readouterr().out
    assert ANN in every_byte(box)

    erase_person(box.site, "ip", ANN, None, is_confirmed=True)
    assert re.findall(f"{ANN}|annlee|hush77", every_byte(box)) == []
    assert box.query(AUDIT) == [("erased", 3), ("pageview", 3)]
    box.site.catalog_file.unlink()
    again = "".join([*lines, future]).replace("\n", "\r\n")
    assert box.run(box.write("copy.gz", gzip.compress(again.encode()))) == 0
    assert box.query(AUDIT) == [("erased", 3), ("pageview", 4)]  # the address has a new user


@pytest.mark.parametrize("kind", ["user", "visitor"])
@pytest.mark.slow
def test_erasing_a_user_or_a_visitor_survives_a_crash(new_site, monkeypatch, kind):
    box = new_site(**FIXED)
    box.run(
        box.write("a.log", shared_log()[:3]),
        box.write(
            "b.log",
            hit(ANN, "2025-03-13 10:00:00", "/", agent="Other one").replace("- -", "- annlee"),
        ),
    )
    [(visitor,)] = box.query("select distinct visitor_id from pageviews where page = '/b'")
    person = (kind, "annlee" if kind == "user" else visitor)
    with monkeypatch.context() as patched, pytest.raises(SystemExit):
        patched.setattr(removal, "redirect", lambda *_: exit())
        erase_person(box.site, *person, None, is_confirmed=True)
    box.run(full_refresh=True)
    assert box.query(AUDIT) == [("pageview", 4)]

    erase_person(box.site, *person, None, is_confirmed=True)
    assert re.findall(f"{person[1]}|hush77", every_byte(box)) == []
    assert box.query(AUDIT) == (
        [("erased", 3), ("pageview", 1)] if kind == "user" else [("erased", 2), ("pageview", 2)]
    )


def test_nothing_of_an_unloaded_log_is_left(new_site):
    box = new_site(**FIXED)
    box.run(
        box.write("a.log", shared_log()),
        box.write("b.log", hit("192.0.2.1", "2025-03-12 11:00:00", "/")),
    )
    take_back(box.site, ["a.log"], None)
    assert re.findall(f"{ANN}|annlee|hush77", every_byte(box)) == []


@pytest.mark.slow
def test_expiry_changes_no_figure(new_site, tmp_path, capsys):
    early = "2025-02-21 10:00:00"
    lines = [
        hit(ANN, early, "/join?mod=register&mail=ann@example.org").replace("- -", "- annlee"),
        f"junk from {ANN}\n",
        hit(ANN, early, "/a.png"),
        hit(ANN, later(early, 30), "/reset/9f8e7d6c5b4a39281706f5e4", referrer=f"{OWN}/?k=hush77"),
        *traffic(6),
    ]
    goals = SETTINGS["goals"] | {"join": "/join?mod=register*"}
    box = new_site(**SETTINGS | {"goals": goals})
    log = box.write("a.log", lines)
    box.run(log)
    [(ann,)] = box.query(f"select distinct visitor_id from pageviews where ip = '{ANN}'")
    old = box.query(
        "select ip from ods_requests where ip is not null group by ip having max(dt) < '2025-03-02'"
    )
    names = [
        n
        for n in table_names()
        if n[:5] == "mart_" and n not in ("mart_ips_daily", "mart_line_audit")
    ]
    figures = box.tables(names)

    box.configure(keep_personal_days=9)
    box.run()
    assert "Personal data from 2024-11-30 to 2025-02-25 has expired" in capsys.readouterr().err
    box.configure(keep_personal_days=5)
    box.run()
    box.tables(names).assert_same(figures)
    left = every_byte(box)
    assert re.findall(f"annlee|ann@|hush77|9f8e7d6c|{ann}", left) == []
    assert len(old) > 50 and not {ip for (ip,) in old} & set(re.findall(r"\d+(?:\.\d+){3}", left))

    restored = Sandbox(tmp_path)
    shutil.copytree(box.site.raw, restored.site.raw)
    for name in ("FORMAT", "hivetrail.yml"):
        shutil.copy(box.site.root / name, restored.site.root)
    late = restored.write("late.log", hit(BOB, early, "/late"))
    assert restored.run(restored.write("again.log", lines), late) == 0
    assert f"{late} has 1 new line for expired days" in capsys.readouterr().err
    restored.tables(names).assert_same(figures)
    assert BOB not in re.findall(
        r"\d+(?:\.\d+){3}",
        gzip.decompress(max(restored.site.raw.rglob("*.gz")).read_bytes()).decode(),
    )
    assert stat.S_IMODE(restored.site.root.stat().st_mode) == 0o700

    restored.configure(**box.settings | {"goals": {"reset": "/reset/*"}, "keep_query": True})
    restored.run()
    assert restored.query("select dt from mart_goals_daily") == [(early[:10],)]
    assert "cannot reach expired days" in capsys.readouterr().err
