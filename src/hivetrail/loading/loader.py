"""Decides what a file adds: nothing, the rest of a log that is stored, or a new log."""

import os
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import IO

from hivetrail_parser.formats import Formats

from ..site import Site
from .blocks import Damaged, LogStream
from .catalog import Catalog, Chunk, Sighting
from .inputs import Input
from .store import ChunkStore, digest_of
from .vetting import ErrorLog, Refused, Vetting, check_head

HEAD_BYTES = 4096
END_BYTES = 64 << 10
# A growing file that is larger than this is compared only at its head and its old end.
FULLY_COMPARED_BYTES = 64 << 20


class Verdict(Enum):
    LOADED = auto()
    KNOWN = auto()
    EMPTY = auto()
    PASSED_OVER = auto()
    REFUSED = auto()


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    message: str | None = None


class _NoLines(Exception):
    pass


class Loader:
    def __init__(self, site: Site, catalog: Catalog, formats: Formats) -> None:
        self._site = site
        self._catalog = catalog
        self._formats = formats
        self._store = ChunkStore(site.raw, catalog)

    def load(self, given: Input) -> Outcome:
        """Loads all that is new in a file, or nothing of it."""
        try:
            with self._catalog.transaction(), given.opened(self._site) as raw:
                return Outcome(self._load(given, raw))
        except _NoLines:
            return Outcome(Verdict.EMPTY, f"{given.name} is empty: it has no log lines.")
        except ErrorLog:
            return Outcome(
                Verdict.PASSED_OVER, f"{given.name} is an error log, so it is passed over."
            )
        except Damaged as error:
            problem = f"it is damaged ({error}); load a repaired copy when you have one."
        except Refused as error:
            problem = str(error)
        except (PermissionError, FileNotFoundError) as error:
            if error.filename != str(given.path):
                raise
            problem = f"it cannot be opened ({error.strerror})."
        return Outcome(Verdict.REFUSED, f"{given.name} was not loaded: {problem}")

    def identify(self, given: Input) -> int | None:
        """The stored log that a file is part of, or has grown from."""
        try:
            with given.opened(self._site) as raw:
                head = _head(raw)
                for log_id in self._catalog.logs_starting_like(head) if head else []:
                    with _stream(raw) as stream:
                        if self._compare(stream, self._catalog.chunks(log_id)):
                            return log_id
        except Damaged:
            pass
        return None

    def _load(self, given: Input, raw: IO[bytes]) -> Verdict:
        now = _sight(given, raw) if given.is_file else None
        before = self._catalog.sightings(now.inode) if now else []
        for earlier in before:
            if now and _is_unchanged(earlier, now):
                self._catalog.add_sighting(replace(now, log_id=earlier.log_id))
                return Verdict.KNOWN
        verdict, log_id = self._read(given.name, raw, before)
        if now:
            self._catalog.add_sighting(replace(now, log_id=log_id))
        return verdict

    def _read(self, name: str, raw: IO[bytes], before: list[Sighting]) -> tuple[Verdict, int]:
        head = _head(raw)
        if not head:
            raise _NoLines
        # No stored log is a prefix of another, so at most one can be a prefix of this file.
        for log_id in self._catalog.logs_starting_like(head):
            chunks = self._catalog.chunks(log_id)
            skipped = _skippable(chunks, before, raw)
            with _stream(raw, chunks[skipped].start) as stream:
                if not self._compare(stream, chunks[skipped:]):
                    continue
                more = stream.read(1)
                if not more:
                    return Verdict.KNOWN, log_id
                stream.unread(more)
                if chunks[-1].is_open_ended:
                    stream.unread(self._store.read(chunks.pop()))
                self._store.append(log_id, stream, chunks[-1] if chunks else None, None)
            self._catalog.touch_log(log_id, head)
            return Verdict.LOADED, log_id
        check_head(head)
        log_id = self._catalog.add_log(name)
        vetting = Vetting(self._formats)
        with _stream(raw) as stream:
            self._store.append(log_id, stream, None, vetting)
        vetting.judge()
        if not vetting.readable:
            raise _NoLines
        self._catalog.touch_log(log_id, head)
        return Verdict.LOADED, log_id

    def _compare(self, stream: LogStream, chunks: list[Chunk]) -> bool:
        """Whether the stream and the chunks agree for as long as both last."""
        for chunk in chunks:
            data = stream.read(chunk.size)
            if len(data) < chunk.size:
                return self._store.read(chunk).startswith(data)
            if digest_of(data) != chunk.digest:
                return False
        return True


def _stream(raw: IO[bytes], start: int = 0) -> LogStream:
    raw.seek(start)
    return LogStream(raw)


def _head(raw: IO[bytes]) -> bytes:
    with _stream(raw) as stream:
        return stream.read(HEAD_BYTES)


def _sight(given: Input, raw: IO[bytes]) -> Sighting:
    """Taken before the file is read, so that whatever is added meanwhile shows as a change."""
    status = os.fstat(raw.fileno())
    starts = (0, max(status.st_size - END_BYTES, 0))
    ends = digest_of(b"".join(os.pread(raw.fileno(), END_BYTES, start) for start in starts))
    path, inode = os.fsencode(given.path or ""), f"{status.st_dev}:{status.st_ino}"
    return Sighting(path, inode, status.st_size, status.st_mtime_ns, status.st_ctime_ns, ends, 0)


def _is_unchanged(earlier: Sighting, now: Sighting) -> bool:
    # Renaming a file sets its change time, and nothing else.
    same_change_time = earlier.changed == now.changed or earlier.path != now.path
    return same_change_time and (
        (earlier.size, earlier.modified, earlier.ends) == (now.size, now.modified, now.ends)
    )


def _skippable(chunks: list[Chunk], before: list[Sighting], raw: IO[bytes]) -> int:
    """How many chunks need no comparing, because this plain file is where they came from."""
    stored = chunks[-1].start + chunks[-1].size
    # Had the file been compressed or clipped, its size would not be the stored one.
    came_from_it = any(
        earlier.log_id == chunks[0].log_id and earlier.size == stored for earlier in before
    )
    if (
        not came_from_it
        or os.fstat(raw.fileno()).st_size <= stored
        or stored < FULLY_COMPARED_BYTES
    ):
        return 0
    return max(i for i, chunk in enumerate(chunks) if chunk.start <= stored - END_BYTES)
