"""Logs inside zip and tar archives."""

import gzip
import shutil

import pytest
from loading import numbered, paths

from hivetrail.ingest.loader import Verdict


def pack(site, form, files):
    folder = site.box.logs / "packed"
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return site.box.logs / shutil.make_archive(site.box.logs / "logs", form, folder)


@pytest.mark.parametrize("form", ["zip", "gztar", "tar"])
def test_each_log_is_loaded_once_and_unloaded_with_its_archive(site, form):
    first, second = ("".join(numbered(30, start)).encode() for start in (0, 100))
    files = {"a.log": first, "old/b.log.gz": gzip.compress(second), "__MACOSX/._a.log": b"\0\5"}
    archive = pack(site, form, files)
    site.offer(first, "plain.log")
    site.load(archive)
    assert site.load(archive) is Verdict.KNOWN
    assert site.parsed() == paths(range(30), range(100, 130))
    site.unload(archive.name)
    assert site.parsed() == paths(range(30))


def test_an_archive_that_is_cut_short_is_named(site):
    archive = pack(site, "zip", {"a.log": "".join(numbered(300)).encode()})
    assert site.offer(archive.read_bytes()[:-200], "cut.zip") is Verdict.REFUSED
    assert "damaged" in site.outcome.message
