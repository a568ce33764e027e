"""Finds the files that a followed log was rotated into, which may have lines not yet loaded."""

import glob
import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hivetrail.ingest.inputs import file_states
from hivetrail.site.catalog import Catalog
from hivetrail.site.records import FileState

_AFTER_NAME = re.compile(r"[._-](?=\d|old|bak)")  # access.log.1, access.log-20250301.gz
_AFTER_STEM = re.compile(r"\.(?=\d+\.)|[._-](?=\d{4}-?\d\d-?\d\d)")  # access-2025-03-01T09.log


class Copy(NamedTuple):
    path: Path
    status: os.stat_result


class Rotations:
    def __init__(self) -> None:
        self._began = time.time_ns()
        # A log may be rotated between the look for its copies and its loading.
        self._before_last_load: dict[Path, FileState | None] = {}

    def with_copies(self, catalog: Catalog, logs: list[Path]) -> list[Path]:
        """The logs that exist, each after its rotated copies. Older copies are not asked for."""
        found = (
            path
            for log, copies in copies_of(logs).items()
            for path in (*self._recent(catalog, log, copies), log)
        )
        return [path for path in dict.fromkeys(found) if os.path.exists(path)]

    def _recent(self, catalog: Catalog, log: Path, copies: list[Copy]) -> list[Path]:
        seen = catalog.file_state_at(os.fsencode(log))
        earlier = [self._before_last_load.get(log, seen), seen]
        self._before_last_load[log] = seen
        # With no stored state, the log was empty when it was last looked at.
        moments = [
            one.modified if one else self._began
            for one in earlier
            if copies and not (one and file_states.has_only_grown(one, log))
        ]
        return [
            path
            for path, status in copies
            # A server writes on to a renamed log until it is told to open the new one.
            if catalog.file_states(file_states.inode_of(status))
            or any(status.st_mtime_ns >= moment for moment in moments)
        ]


def copies_of(logs: list[Path]) -> dict[Path, list[Copy]]:
    """The files that are named like rotated copies of the log, the oldest first."""
    found: dict[Path, list[Copy]] = {log: [] for log in logs}
    by_stem = {(log.parent, log.stem): log for log in logs}
    for folder in {log.parent for log in logs}:
        for path in map(folder.joinpath, glob.iglob("*", root_dir=folder)):
            name = path.name
            originals = {folder / name[: mark.start()] for mark in _AFTER_NAME.finditer(name)}
            stems = ((folder, name[: mark.start()]) for mark in _AFTER_STEM.finditer(name))
            originals |= {by_stem[stem] for stem in stems if stem in by_stem}
            for log in filter(found.__contains__, originals):
                with suppress(OSError):
                    found[log] += [Copy(path, path.stat())] if path.is_file() else []
    return {log: sorted(found[log], key=lambda copy: copy.status.st_mtime_ns) for log in found}
