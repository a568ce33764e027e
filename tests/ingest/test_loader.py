"""What a file adds to the stored lines. No tables are built here."""

import gzip
import os
import tracemalloc

import pytest
from histories import CODECS
from loading import numbered
from xopen import xopen

from hivetrail.ingest.inputs import file_states, incoming_file
from hivetrail.ingest.inputs.paths import find_inputs
from hivetrail.ingest.loader import Verdict

LINES = numbered(60)
A, B, C = LINES[:3]


def test_a_log_is_known_by_its_content(site):
    assert site.offer(A) is Verdict.LOADED
    assert site.offer(A + B, "access.log.1") is Verdict.LOADED
    assert site.offer(gzip.compress((A + B).encode()), "access.log.2.gz") is Verdict.KNOWN
    assert site.offer(A + B[:30], "prefix") is Verdict.KNOWN
    assert site.parsed() == ["/0", "/1"]


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".xz", ".zst"])
def test_compression_is_known_by_content_too(site, suffix):
    with xopen(site.box.logs / f"a{suffix}", "wt", threads=0) as file:
        file.write(A + B)
    assert (
        site.load((site.box.logs / f"a{suffix}").rename(site.box.logs / "no-extension"))
        is Verdict.LOADED
    )
    assert site.offer(A + B, f"plain{suffix}") is Verdict.KNOWN


def test_real_repeats_and_look_alike_files_count_in_full(site):
    site.offer(A + A + B)
    site.offer(A + A + C)  # truncated and refilled, or another server's
    assert site.parsed() == ["/0"] * 4 + ["/1", "/2"]
    assert site.logs() == [("access.log", 3), ("access.log#2", 3)]


def test_a_rewrite_that_keeps_size_and_time_is_noticed(site):
    lines = numbered(1800)
    path = site.box.write("access.log", lines)
    site.load(path)
    status = path.stat()
    path.write_text("".join(lines[:900] + lines[900:960][::-1] + lines[960:]))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert site.load(path) is Verdict.REFUSED
    assert "sorted, merged, filtered or edited" in site.outcome.message


@pytest.mark.parametrize(
    ("cut", "meanwhile"),
    [
        (-1, "/1"),
        (-10, "cut_off"),
        (B.index(" 100 ") + 3, "unfinished_line"),
        (5, "unknown_format"),
    ],
)
def test_a_line_being_written_gives_way_to_the_finished_one(site, cut, meanwhile):
    site.offer(A + B[:cut])
    assert site.parsed() == ["/0", meanwhile]
    site.offer(A + B + C)
    assert site.parsed() == ["/0", "/1", "/2"]


@pytest.mark.usefixtures("small_chunks")
@pytest.mark.parametrize(
    ("first", "second", "row"),
    [
        (
            "#Fields: date time cs-uri-stem c-ip\n",
            "#Fields: date time c-ip cs-uri-stem\n",
            "2025-03-12 10:00:00 {} {}\n",
        ),
        ("date,url,ip\n", "date,ip,url\n", "2025-03-12,{},{}\n"),
    ],
)
def test_chunks_carry_the_header(site, first, second, row):
    start = first + row.format("/a", "192.0.2.1") * 40 + second + row.format("192.0.2.1", "/b") * 40
    site.offer(start)
    site.offer(start + row.format("192.0.2.1", "/c"))
    assert site.parsed() == ["/a"] * 40 + ["/b"] * 40 + ["/c"] + ["skipped"] * 2


@pytest.mark.usefixtures("small_chunks")
def test_what_is_stored_is_not_read_again(site, monkeypatch):
    monkeypatch.setattr(file_states, "FULLY_COMPARED_BYTES", 1000)
    monkeypatch.setattr(file_states, "END_BYTES", 100)
    path = site.box.write("access.log", [*LINES[:58], LINES[58][:30]])
    site.load(path)
    read, hash_lines = [], incoming_file.hash_lines
    monkeypatch.setattr(
        incoming_file, "hash_lines", lambda data: read.append(data) or hash_lines(data)
    )
    assert site.load(path.rename(path.with_suffix(".1"))) is Verdict.KNOWN
    with path.with_suffix(".1").open("a") as file:
        file.write(LINES[58][30:] + LINES[59])
    assert site.load(path.with_suffix(".1")) is Verdict.LOADED
    assert read == [(LINES[58] + LINES[59]).encode()]
    assert site.outcome.known_lines == 58
    assert site.parsed() == sorted(f"/{n}" for n in range(60))


@pytest.mark.usefixtures("small_chunks")
@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".xz"])
def test_a_damaged_archive_gives_nothing_until_it_is_repaired(site, suffix):
    whole = CODECS[suffix]("".join(LINES).encode())
    assert site.offer(whole[:-9], f"a{suffix}") is Verdict.REFUSED
    assert f"a{suffix} was not loaded: it is damaged" in site.outcome.message
    assert site.parsed() == []
    site.offer(whole, f"a{suffix}")
    assert len(site.parsed()) == 60


def test_a_huge_line_is_never_held(site):
    path = site.box.logs / "huge.gz"
    with xopen(path, "wb", threads=0) as file:
        file.write(b"\0" * (3 << 20) + A.encode())
        file.writelines([b"x" * (1 << 20)] * 300)
        file.write(b"\n" + B.encode())
    tracemalloc.start()
    site.load(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert site.parsed() == ["/0", "/1", "line_too_long"]
    assert peak < 40 << 20


@pytest.mark.parametrize("content", [(A + B).encode("utf-16"), (A + B).replace("\n", "\r")])
def test_as_other_programs_save_it(site, content):
    site.offer(content)
    assert site.parsed() == ["/0", "/1"]


@pytest.mark.parametrize(
    ("content", "verdict", "message"),
    [
        ("", Verdict.EMPTY, "is empty"),
        ("\n# nothing\n", Verdict.EMPTY, "is empty"),
        (
            A + "Dear diary\n" * 2,
            Verdict.REFUSED,
            "line 2 stops matching at column 1 (unknown format), so set log_format",
        ),
        (A.replace("200", "OK"), Verdict.REFUSED, "column 44 (bad status or size)"),
        (
            "2025/03/12 10:00:00 [notice] 7#7: reopening\n" + "10:00 /a 192.0.2.1\n" * 50,
            Verdict.REFUSED,
            "set log_format",
        ),
        (
            "[12-Mar-2025 10:00:00 UTC] PHP Fatal error: x\nStack trace:\n#0 a\n  thrown\n",
            Verdict.PASSED_OVER,
            "error log",
        ),
        ("20150405,url1,ip1\n", Verdict.REFUSED, "csv:date,url,ip"),
        ('{"when": 1}\n', Verdict.REFUSED, "json_fields"),
        (b"Rar!...", Verdict.REFUSED, "unpack it"),
        ("2025/03/12 10:00:00 [error] 7#7: *1 open() failed\n", Verdict.PASSED_OVER, "error log"),
        (
            "[Wed Mar 12 10:00:00.123456 2025] [core:error] [pid 7] AH00126\n",
            Verdict.PASSED_OVER,
            "error log",
        ),
    ],
)
def test_what_is_not_a_log_is_not_stored(site, content, verdict, message):
    assert site.offer(content) is verdict
    assert message in site.outcome.message
    assert site.parsed() == []


def test_folders_and_globs(site):
    (site.box.logs / "old").mkdir()
    for name in ("a.log", "[b].log", ".hidden", "old/c.gz"):
        site.box.write(name, A)

    def names(*arguments):
        return [found.path.name for found in find_inputs(list(map(str, arguments)), site.box.site)]

    assert names(site.box.logs.parent) == [
        "[b].log",
        "a.log",
        "c.gz",
    ]  # and not the site's own files
    assert names(site.box.logs / "[b].log", site.box.logs / "*.log") == ["[b].log", "a.log"]


def test_links_are_followed_once_and_no_site_is_read(site, tmp_path_factory, monkeypatch):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    (elsewhere / "linked.log").write_text(B)
    (site.box.logs / "link").symlink_to(elsewhere)
    (elsewhere / "back").symlink_to(site.box.logs)
    site.offer(A)
    monkeypatch.chdir(site.box.logs.parent)
    for arguments in (["logs", "site"], ["**"], ["site/raw/*/*", "site/*", "logs"]):
        found = {given.path.resolve().name for given in find_inputs(arguments, site.box.site)}
        assert found == {"access.log", "linked.log"}


def test_an_unreadable_folder_is_named_and_the_rest_is_loaded(site, monkeypatch):
    closed = site.box.logs / "closed"
    closed.mkdir()
    site.box.write("z.log", A)
    iterdir = type(closed).iterdir

    def refusing(path):  # root may read anything, so file modes would not do
        if path == closed:
            raise PermissionError(13, "Permission denied", str(path))
        return iterdir(path)

    monkeypatch.setattr(type(closed), "iterdir", refusing)
    first, second = find_inputs([str(site.box.logs)], site.box.site)
    assert site.load(first.path) is Verdict.REFUSED
    assert "closed was not loaded: it cannot be opened" in site.outcome.message
    assert site.load(second.path) is Verdict.LOADED
