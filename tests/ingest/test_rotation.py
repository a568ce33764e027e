"""What is offered to the loader when a followed log is rotated between two loads."""

import gzip
import shutil

import pytest
from loading import numbered, paths

from hivetrail.ingest.inputs.rotation import Rotations


def load_followed(site, rotations, log):
    with site.opened() as job:
        incoming = rotations.with_copies(job.catalog, [log])
    for path in incoming:
        site.load(path)


def append(path, lines):
    with path.open("a") as file:
        file.writelines(lines)


def rename(log):
    log.rename(log.with_name("access.log.1"))


def copy_and_truncate(log):
    shutil.copy(log, log.with_name("access.log-20250312"))
    log.write_text("")


def compress(log):
    log.with_name("access-2025-03-12T10-00-00.log.gz").write_bytes(gzip.compress(log.read_bytes()))
    log.unlink()


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("rotate", [rename, copy_and_truncate, compress])
def test_lines_written_just_before_rotation_are_loaded_once(site, rotate, restarts):
    site.box.write("access.log.7", numbered(5, 900))  # older, and not asked for
    log, rotations = site.box.write("access.log", numbered(10)), Rotations()
    load_followed(site, rotations, log)
    append(log, numbered(5, 10))
    rotate(log)
    append(log, numbered(30, 15))  # longer than it was before
    site.box.write("access-other.log", numbered(5, 800))
    load_followed(site, Rotations() if restarts else rotations, log)
    assert site.parsed() == paths(range(45))


def test_a_server_may_write_on_to_the_renamed_log(site):
    log, rotations = site.box.write("access.log", numbered(10)), Rotations()
    load_followed(site, rotations, log)
    rename(log)
    load_followed(site, rotations, log)  # it is missing now
    append(log, numbered(5, 20))
    for _ in range(2):
        load_followed(site, rotations, log)
    append(log.with_name("access.log.1"), numbered(10, 10))
    load_followed(site, rotations, log)
    assert site.parsed() == paths(range(25))
