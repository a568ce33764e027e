"""What a site holds. Lines are stored once, in chunks, and a log is a list of spans of those.

Two logs that overlap share the spans where they do, so either can be unloaded and leave the other
whole. Lines and positions count from 0 here.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple


class Chunk(NamedTuple):
    """Consecutive lines of the log that first brought them, as one immutable file."""

    file: str  # under the site's raw folder
    log_id: int
    lines: int
    size: int  # of the lines
    file_size: int
    digest: str  # of the lines' hashes
    first_hash: int  # lets a log that is offered again be matched with a chunk that is lost
    is_open_ended: bool  # it is a last line with no line end


class Span(NamedTuple):
    """Consecutive lines of one chunk."""

    file: str
    first: int
    lines: int

    @property
    def end(self) -> int:
        return self.first + self.lines


class Holding(NamedTuple):
    """Where a log has a span."""

    log_id: int
    position: int
    span: Span


@dataclass(frozen=True)
class Log:
    id: int
    name: str
    loaded_at: str
    lines: int
    size: int


class FileState(NamedTuple):
    """A file as it was when it was last found to hold nothing but a stored log's lines."""

    path: bytes
    inode: str
    size: int
    modified: int
    changed: int
    ends: str  # digest of its first and last bytes
    log_id: int = 0
    lines: int = 0
    # The log's position after the file's last whole line, if the file can be read from there on.
    resume_position: int | None = None


@dataclass(frozen=True)
class StoredFile:
    path: Path
    size: int
    lines: int

    @property
    def name(self) -> str:
        return str(self.path)

    def open(self) -> IO[bytes]:
        return self.path.open("rb")


def cut_spans(spans: Iterable[Span], start: int, end: int) -> list[Span]:
    """The lines from `start` up to `end`, counted across the spans."""
    kept, position = [], 0
    for span in spans:
        if position >= end:
            break
        first, last = max(start - position, 0), min(end - position, span.lines)
        if first < last:
            kept.append(Span(span.file, span.first + first, last - first))
        position += span.lines
    return kept
