"""Logs that share lines: pieces, joins, copies and rearrangements. No tables are built here."""

import gzip
import random
import time
from itertools import permutations

import pytest
from hivetrail_parser.erasures import key_of
from loading import numbered, paths
from support import hit, later

from hivetrail.ingest.inputs.paths import Input
from hivetrail.ingest.loader import Verdict
from hivetrail.ingest.store import chunks

LINES = numbered(3000)


def checks(count, request="/healthz", agent="kube-probe/1.29"):
    start = "2025-03-12 09:00:00"
    return [hit("10.0.0.9", later(start, 10 * n), request, agent=agent) for n in range(count)]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_overlapping_pieces_in_any_order(site, order):
    pieces = [LINES[:1200], LINES[1198:2000], LINES[1500:]]
    for number in order:
        site.offer(pieces[number], f"{number}.log")
    assert site.parsed() == paths(range(3000))


def test_the_lines_that_were_known_are_counted(site):
    site.offer(LINES[:100])
    assert site.offer(LINES[70:150]) is Verdict.LOADED  # trimmed from the front
    assert site.outcome.known_lines == 30
    assert site.logs() == [("access.log", 150)]


@pytest.mark.parametrize("lines", [2, 7, 40])
def test_a_few_lines_from_the_middle(site, lines):
    site.offer(LINES)
    for start in (301, 1507, 2222):
        assert site.offer(LINES[start : start + lines], f"{start}.log") is Verdict.KNOWN


@pytest.mark.parametrize(
    "copy",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text + "\0" * 3_000_000,
        lambda text: text[:-1],
        lambda text: text[500:],  # as tail -c cuts it
        lambda text: text[500:-500],
    ],
)
@pytest.mark.parametrize("is_first", [True, False])
def test_copies_in_other_forms(site, copy, is_first):
    text = "".join(LINES[:300])
    for number, content in enumerate([copy(text), text][:: 1 if is_first else -1]):
        site.offer(content, f"{number}.log")
    assert site.parsed() == paths(range(300))


def test_a_preallocated_file_fills_up(site):
    for lines in (10, 20):
        site.offer("".join(LINES[:lines]).ljust(100_000, "\0"))
    assert site.parsed() == paths(range(20))


@pytest.mark.parametrize("ending", ["\n", ""])
def test_unloading_leaves_what_the_other_files_hold(site, ending):
    a, b, c = "".join(LINES[:5])[:-1] + ending, "".join(LINES[5:900]), "".join(LINES[900:1000])
    site.offer(a, "a.log")
    site.offer(b, "b.log")
    site.offer(a + b + c, "all.log")
    assert site.parsed() == paths(range(1000))
    assert "The rest stay" in site.unload("all.log")
    assert site.parsed() == paths(range(900))


def test_lines_move_to_the_log_that_still_has_them(site):
    site.offer(LINES, "all.log")
    site.offer(LINES[100:200], "a.log")
    site.offer(LINES[150:400], "b.log")
    site.unload("all.log")
    assert site.parsed() == paths(range(100, 400))
    site.unload("a.log")
    assert site.parsed() == paths(range(150, 400))
    stored = b"".join(gzip.decompress(p.read_bytes()) for p in site.box.site.raw.glob("*/*.gz"))
    assert b"all.log" not in stored and b"/149 " not in stored


def test_a_rotated_log_is_still_one_log(site):
    site.offer(LINES[:50])
    site.offer(LINES[80:90])
    site.offer(gzip.compress("".join(LINES[:80]).encode()), "access.log.1.gz")
    site.unload("access.log.1.gz")
    assert site.parsed() == paths(range(80, 90))


def test_one_shared_line_counts_twice_until_the_whole_log_shows_otherwise(site):
    site.offer(LINES[:50], "a.log")
    site.offer(LINES[49:99], "b.log")
    assert site.parsed() == paths(range(99), [49])
    site.offer(LINES[:99], "all.log")
    assert site.parsed() == paths(range(99))


@pytest.mark.parametrize(
    "same", [checks(400), checks(400, "/", "ELB-HealthChecker/2.0"), checks(400, "/", "-")]
)
def test_two_servers_with_the_same_health_checks(site, same):
    site.offer(same + LINES[:5], "one.log")
    site.offer(same + LINES[5:9], "two.log")
    site.offer(same, "idle.log")
    site.offer(same[200:], "started-later.log")
    assert len(site.parsed()) == 3 * 400 + 200 + 9


def test_a_log_that_repeats_itself(site):
    site.offer(LINES[:300])
    assert site.offer(LINES[:300] * 3) is Verdict.LOADED
    assert site.offer(LINES[:300] * 3, "copy.log") is Verdict.KNOWN
    assert site.parsed() == paths(*[range(300)] * 3)


def test_two_servers_that_share_a_line_now_and_then(site):
    doubled = [line for n, line in enumerate(LINES) for _ in range(2 if n % 25 == 3 else 1)]
    assert site.offer(doubled[0::2], "one.log") is Verdict.LOADED
    assert site.offer(doubled[1::2], "two.log") is Verdict.LOADED
    assert len(site.parsed()) == 3120


@pytest.mark.parametrize(
    ("stored", "offered"),
    [
        (LINES, LINES[::-1]),
        (LINES, LINES[::3]),
        (LINES, LINES[7::400]),
        (LINES[::3], LINES),
        (LINES[5::100], LINES),
        (LINES, LINES[:1500] + LINES[1501:]),
        (LINES[:1500] + LINES[1501:1700], LINES[1300:]),
    ],
    ids=["sorted", "filtered", "a few", "merged", "a few merged", "edited", "edited overlap"],
)
def test_rearranged_lines_are_refused_with_a_way_to_keep_them(site, stored, offered):
    site.offer(stored, "first.log")
    assert site.offer(offered, "second.log") is Verdict.REFUSED
    assert "first.log" in site.outcome.message and "`hivetrail unload 1`" in site.outcome.message
    assert len(site.parsed()) == len(stored)
    site.unload("first.log")
    assert site.offer(offered, "second.log") is Verdict.LOADED


def test_a_piece_takes_the_header_of_the_log_that_it_continues(site):
    rows = [f"2025-03-12 10:00:{n:02} /{n} 192.0.2.1\n" for n in range(30)]
    site.offer(["#Fields: date time cs-uri-stem c-ip\n", *rows[:20]], "iis.log")
    site.offer(rows[15:], "tail.log")
    site.unload("iis.log")
    assert site.parsed() == paths(range(15, 30))


@pytest.mark.parametrize("seed", range(12))
def test_random_pieces_and_unloads(site, monkeypatch, seed):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 60_000)
    chance, held = random.Random(seed), {}
    for step in range(9):
        if held and chance.random() < 0.3:
            site.unload(name := chance.choice(sorted(held)))
            del held[name]
            continue
        # Pieces meet at multiples of five, so none shares just one line with another.
        start, end = sorted(chance.sample(range(0, 1505, 5), 2))
        assert site.offer(LINES[start:end], f"{step}.log") is not Verdict.REFUSED
        held[f"{step}.log"] = range(start, end)
    assert site.parsed() == paths({n for some in held.values() for n in some})


def test_loading_does_not_slow_as_logs_pile_up(site):
    def seconds_for(start, count):
        files = [
            site.box.write(f"{n}.log", numbered(3, 3 * n)) for n in range(start, start + count)
        ]
        with site.opened() as job, job.catalog.transaction():
            began = time.process_time()
            assert {o.verdict for path in files for o in job.loader.load(Input(path))} == {
                Verdict.LOADED
            }
            return time.process_time() - began

    early = seconds_for(0, 300)
    seconds_for(300, 2500)
    assert seconds_for(2800, 300) < 2.5 * early


@pytest.mark.parametrize("order", [1, -1])
def test_two_files_that_share_a_stretch_and_then_part(site, order):
    a, b, c = numbered(300), numbered(300, 300), numbered(300, 5000)
    for name, lines in [("joined", a + c), ("tail", a[-20:] + b[:20])][::order]:
        assert site.offer(lines, name) is Verdict.LOADED
    assert site.parsed() == paths(range(320), range(5000, 5300))


def test_erased_lines_are_known_again_after_scrubbing_has_changed(site, monkeypatch):
    lines = numbered(30)
    lines[10:20] = (line.replace("192.0.2.1", "192.0.2.9") for line in lines[10:20])
    erasures = {
        "salt": "s",
        "until": {key_of("s", "ip", "192.0.2.9"): 2**42},
        "visitor_settings": [],
    }
    with site.opened() as job, job.catalog.transaction():
        job.catalog.record("privacy", {"erasures": erasures})
    site.offer(lines, "a.log")
    monkeypatch.setattr("hivetrail.ingest.store.removal.scrub", lambda path: "(token)")
    assert site.offer(lines, "copy.log") is Verdict.KNOWN
