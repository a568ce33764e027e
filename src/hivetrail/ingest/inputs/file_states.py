"""Recognises a file by its inode, size, times and ends, to avoid rereading gigabytes."""

import os
from pathlib import Path
from typing import IO

from hivetrail.ingest.store.line_hashes import digest_of
from hivetrail.site.catalog import Catalog
from hivetrail.site.records import FileState

END_BYTES = 64 << 10
# A growing file that is larger than this is compared only at its head and its old end.
FULLY_COMPARED_BYTES = 64 << 20


def _ends(raw: IO[bytes], size: int) -> bytes:
    length = min(size, END_BYTES)
    return b"".join(os.pread(raw.fileno(), length, start) for start in (0, size - length))


def inode_of(status: os.stat_result) -> str:
    return f"{status.st_dev}:{status.st_ino}"


def state_of(path: Path, raw: IO[bytes]) -> FileState:
    """Taken before the file is read, so that whatever is added meanwhile shows as a change."""
    status = os.fstat(raw.fileno())
    facts = (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return FileState(os.fsencode(path), inode_of(status), *facts, digest_of(_ends(raw, facts[0])))


def is_unchanged(earlier: FileState, now: FileState) -> bool:
    # Renaming a file sets its change time, and nothing else.
    same_change_time = earlier.changed == now.changed or earlier.path != now.path
    return same_change_time and (
        (earlier.size, earlier.modified, earlier.ends) == (now.size, now.modified, now.ends)
    )


def has_only_grown(earlier: FileState, path: Path) -> bool:
    """Whether the path is still the same file, and starts with the bytes that it had then."""
    try:
        with path.open("rb") as raw:
            is_same_file = inode_of(os.fstat(raw.fileno())) == earlier.inode
            return is_same_file and digest_of(_ends(raw, earlier.size)) == earlier.ends
    except OSError:
        return False


def resume_offset(earlier: FileState, now: FileState, raw: IO[bytes]) -> int | None:
    """The byte after the last whole line that a large file had, if it has only grown since."""
    if earlier.resume_position is None or not FULLY_COMPARED_BYTES <= earlier.size < now.size:
        return None
    ends = _ends(raw, earlier.size)
    unfinished = len(ends) - ends.rfind(b"\n") - 1
    is_same = digest_of(ends) == earlier.ends and unfinished < len(ends) // 2
    return earlier.size - unfinished if is_same else None


def was_rotated(catalog: Catalog, log_id: int, *, if_gone: bool) -> bool:
    """Whether the file that a log came from now holds something else."""
    path = catalog.path_of_log(log_id)
    if path is None:
        return False
    try:
        status = os.stat(path)
    except OSError:
        return if_gone
    seen = catalog.file_state_at(path)
    return seen is not None and (
        (seen.log_id, seen.inode) != (log_id, inode_of(status)) or status.st_size < seen.size
    )
