"""What was unloaded or erased is in no byte of the site."""

import gzip
import re

import pytest
from searching import every_byte, text_under
from support import FIXED, hit, kill_when, walk

from hivetrail.cli.updating import erase_person, take_back
from hivetrail.engines.duckdb.store import Store
from hivetrail.ingest.store import removal, shared_lines
from hivetrail.site.journal import ENTRY_NAME

ANN, BOB = "198.51.100.97", "203.0.113.5"
AUDIT = "select outcome, sum(line_count) from mart_line_audit group by outcome order by outcome"


def shared_log():
    ann = [
        line.replace("- -", "- annlee")
        for line in walk(ANN, "2025-03-12 10:00:00", ["/a?k=hush77", "/b"])
    ]
    bob = walk(BOB, "2025-03-12 10:00:10", ["/a", f"/find?who=is%20{ANN}", "/c"])
    return [bob[0], *ann, f"junk from {ANN}\n", *bob[1:], hit(ANN, "2099-01-01 00:00:00", "/later")]


def test_erasing_an_address(new_site, engine, capsys):
    box = new_site(engine, **FIXED)
    lines = shared_log()
    box.run(box.write("a.log", lines))
    erase_person(box.site, "ip", ANN, None, is_confirmed=False)
    assert "With --yes, this would erase 4 lines" in capsys.readouterr().out
    assert ANN in every_byte(box)

    with Store(box.site.warehouse).reading():  # as by a `sql` whose output nobody reads
        erase_person(box.site, "ip", ANN, None, is_confirmed=True)
        assert re.findall(f"{ANN}|annlee|hush77", every_byte(box)) == []
    assert box.query(AUDIT) == [("erased", 4), ("pageview", 3)]

    box.site.catalog_file.unlink()
    for entry in box.site.raw.glob(f"*/{ENTRY_NAME}"):
        entry.write_bytes(entry.read_bytes()[:40])
    by_a_new_user = hit(ANN, "2098-01-01 00:00:00", "/new")
    again = "".join([*lines, by_a_new_user]).replace("\n", "\r\n")
    assert box.run(box.write("copy.gz", gzip.compress(again.encode()))) == 0
    assert box.query(AUDIT) == [("erased", 4), ("pageview", 4)]


@pytest.mark.slow
def test_an_erasure_that_fails_halfway_changes_nothing(new_site, monkeypatch):
    box = new_site(**FIXED)
    box.run(box.write("a.log", shared_log()[:3]), box.write("b.log", shared_log()[-1]))
    rewritten = []

    def crash_at_the_second_chunk(*arguments):
        rewritten.append(shared_lines.redirect(*arguments))
        if len(rewritten) == 2:
            raise SystemExit

    with monkeypatch.context() as patched, pytest.raises(SystemExit):
        patched.setattr(removal, "redirect", crash_at_the_second_chunk)
        erase_person(box.site, "ip", ANN, None, is_confirmed=True)
    box.run(full_refresh=True)
    assert box.query(AUDIT) == [("pageview", 4)]


@pytest.mark.parametrize("kind", ["user", "visitor"])
@pytest.mark.slow
def test_erasing_a_user_or_a_visitor_survives_a_kill(new_site, kind):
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
    chunks = set(box.site.raw.rglob("*.gz"))
    moment = {
        "user": lambda: set(box.site.raw.rglob("*.gz")) - chunks,
        "visitor": box.has_begun("pageviews"),
    }
    kill_when(box.command("erase", f"--{kind}", person[1], "--yes"), moment[kind])
    box.run()
    erased = (
        [("erased", 3), ("pageview", 1)] if kind == "user" else [("erased", 2), ("pageview", 2)]
    )
    is_committed = "erasures" in text_under(*box.site.raw.glob("[0-9]*"))
    assert box.query(AUDIT) == (erased if is_committed else [("pageview", 4)])
    assert is_committed or kind == "user"
    assert box.query(f"select page from pageviews where ip = '{BOB}'") == [("/a",)]

    erase_person(box.site, *person, None, is_confirmed=True)
    assert re.findall(f"{person[1]}|hush77", every_byte(box)) == []
    assert box.query(AUDIT) == erased


def test_nothing_of_an_unloaded_log_is_left(new_site):
    box = new_site(**FIXED)
    box.run(
        box.write("a.log", shared_log()),
        box.write("b.log", hit("192.0.2.1", "2025-03-12 11:00:00", "/")),
    )
    take_back(box.site, ["a.log"], None)
    assert re.findall(f"{ANN}|annlee|hush77", every_byte(box)) == []


@pytest.mark.slow_hive
def test_erasing_from_logs_in_place_and_unloading_on_hive(new_site, tmp_path, capsys):
    box = new_site("hive", **FIXED)
    in_place = {"storage": str(tmp_path / "storage"), "logs": [str(tmp_path / "logs")]}
    box.configure(hive=box.settings["hive"] | in_place)
    (tmp_path / "logs").mkdir()
    for day in ("12", "13"):
        lines = "".join(shared_log()[:-1]).replace("12/Mar", f"{day}/Mar")
        (tmp_path / "logs" / f"{day}.log").write_text(lines)
    box.run(box.write("stored.log", hit("192.0.2.1", "2025-03-12 11:00:00", "/?k=stored77")))
    (tmp_path / "logs/12.log").unlink()

    erase_person(box.site, "ip", ANN, None, is_confirmed=True)
    said = capsys.readouterr().out
    assert "12.log\n" in said and "13.log (read in place, so the file itself still" in said
    assert re.findall(f"{ANN}|annlee|hush77", every_byte(box)) == []
    assert box.query(AUDIT) == [("erased", 6), ("pageview", 7)]

    take_back(box.site, ["stored.log"], None)
    assert "stored77" not in every_byte(box) + text_under(tmp_path / "storage")
    assert box.query(AUDIT) == [("erased", 6), ("pageview", 6)]
