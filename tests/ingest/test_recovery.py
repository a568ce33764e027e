"""A catalog or a chunk that is lost, stale or damaged. No tables are built here."""

import shutil

import pytest
from loading import numbered, paths

from hivetrail.ingest.loader import Verdict
from hivetrail.site.journal import ENTRY_NAME

A, B = numbered(300), numbered(300, 250)


@pytest.fixture
def backup(site):
    """The site as it was before b.log was loaded and c.log unloaded."""
    site.offer(A, "a.log")
    site.offer(numbered(5, 9000), "c.log")
    copy = shutil.copytree(site.box.site.root, site.box.logs.parent / "backup")
    site.offer(B, "b.log")
    site.unload("c.log")
    return copy


def scramble(path):
    data = path.read_bytes()
    path.write_bytes(
        data[: len(data) // 4] + b"\xa5" * (len(data) // 2) + data[len(data) * 3 // 4 :]
    )


@pytest.mark.parametrize(
    "mishap", ["stale", "missing", "empty", "text", "scrambled", "copied over"]
)
def test_the_catalog_is_made_again_from_raw(site, backup, mishap):
    catalog = site.box.site.catalog_file
    {
        "stale": lambda: shutil.copy(backup / catalog.name, catalog),
        "missing": catalog.unlink,
        "empty": lambda: catalog.write_bytes(b""),
        "text": lambda: catalog.write_text("not a database\n" * 99),
        "scrambled": lambda: scramble(catalog),
        "copied over": lambda: shutil.copytree(backup, catalog.parent, dirs_exist_ok=True),
    }[mishap]()
    assert site.parsed() == paths(range(550))
    assert site.logs() == [("a.log", 300), ("b.log", 300)]
    assert site.offer(B[10:], "again.log") is Verdict.KNOWN
    site.unload("a.log", "again.log")
    assert site.parsed() == paths(range(250, 550))


@pytest.mark.usefixtures("backup")
def test_with_no_journal_either_the_chunks_speak_for_themselves(site):
    site.box.site.catalog_file.unlink()
    scramble(site.box.site.raw / "000001" / ENTRY_NAME)
    assert site.parsed() == paths(range(550))
    assert site.offer(B, "b.log") is Verdict.KNOWN
    site.box.site.catalog_file.unlink()
    assert site.parsed() == paths(range(550))


def test_an_older_raw_folder_has_its_missing_chunks_named(site, backup):
    shutil.rmtree(site.box.site.raw)
    shutil.copytree(backup / "raw", site.box.site.raw)
    with site.opened() as job:
        assert [chunk.lines for chunk in job.catalog.chunks(only_damaged=True)] == [250]
    site.offer(B, "b.log")
    assert site.parsed() == paths(range(550))


@pytest.mark.parametrize("harm", [scramble, lambda path: path.unlink()])
@pytest.mark.parametrize("loses_catalog", [False, True])
def test_a_chunk_is_healed_when_its_lines_are_offered_again(site, harm, loses_catalog):
    site.offer(A, "a.log")
    site.offer(B, "b.log")
    harm(next(site.box.site.raw.glob("000001/*.gz")))
    if loses_catalog:
        site.box.site.catalog_file.unlink()
    assert site.parsed() == paths(range(300, 550))
    assert site.offer(A, "a.log" if loses_catalog else "copy.log") is Verdict.LOADED
    assert site.parsed() == paths(range(550))
    with site.opened() as job:
        assert job.catalog.chunks(only_damaged=True) == []


def test_only_what_is_known_to_be_unwanted_is_deleted(site):
    site.offer(A)
    strangers = [site.box.site.raw / name for name in ("000001/notes.txt", "old/a.chunk.gz")]
    for path in (*strangers, site.box.site.raw / ".uncommitted/x.chunk.gz"):
        path.parent.mkdir(exist_ok=True)
        path.write_text("x")
    site.unload("access.log")
    assert {p for p in site.box.site.raw.glob("*/*") if p.name != ENTRY_NAME} == set(strangers)
