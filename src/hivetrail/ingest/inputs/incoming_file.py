"""A file that is being loaded, as numbered lines that can be read more than once."""

import tempfile
from array import array
from collections.abc import Iterator
from operator import methodcaller
from pathlib import Path
from typing import IO, NamedTuple, Self

from hivetrail_parser.chunks import EXPIRED

from hivetrail.ingest.inputs.streams import Damaged, LogStream
from hivetrail.ingest.store import chunks
from hivetrail.ingest.store.headers import header_after
from hivetrail.ingest.store.line_hashes import Hashes, bare_lines, hash_lines, is_removed
from hivetrail.ingest.store.removal import Removal

_EXPIRED = methodcaller("startswith", EXPIRED.encode())
HASH_BYTES = 8
HASHES_IN_MEMORY = 16 << 20


class Block(NamedTuple):
    first: int
    lines: int
    data: bytes
    header: str | None  # the W3C or CSV header that applies to its first line
    size: int  # before anything was removed

    @property
    def end(self) -> int:
        return self.first + self.lines


class IncomingFile:
    def __init__(
        self,
        raw: IO[bytes],
        scratch: Path,
        removal: Removal,
        offset: int = 0,
        header: str | None = None,
    ) -> None:
        """The file from the byte `offset` on, where `header` is in force."""
        self._raw, self._offset, self._header = raw, offset, header
        self._removal = removal
        self._expired = bytearray()  # for each line, whether its day has expired
        self._removed = bytearray()  # and whether it has lost its text, for that or an erasure
        self._hashes = tempfile.SpooledTemporaryFile(HASHES_IN_MEMORY, dir=str(scratch))  # noqa: SIM115
        self._scanned: list[Block] = []  # without their data
        self._reading: Iterator[Block] = iter(())
        self._current: Block | None = None
        self._current_lines: list[bytes] = []
        self.lines = 0
        self.size = 0
        self.is_open_ended = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._hashes.close()

    def scan(self) -> Iterator[tuple[Block, Hashes]]:
        """Reads the file for the first time, and notes its blocks and its lines' hashes."""
        header = self._header
        with self._from_start() as stream:
            for data in stream.blocks(chunks.CHUNK_BYTES):
                # A server that sets space aside for its log fills it with NULs.
                if not (data := data.rstrip(b"\0")):
                    return
                kept = self._removal.applied(data, header, self.lines + 1)
                hashes = hash_lines(kept)
                block = Block(self.lines, len(hashes), kept, header, len(data))
                self._hashes.write(hashes)
                self._scanned.append(block._replace(data=b""))
                self.lines, self.size = block.end, self.size + block.size
                if self._removal.is_needed:
                    lines = bare_lines(kept)
                    self._expired.extend(map(_EXPIRED, lines))
                    self._removed.extend(map(is_removed, lines))
                self.is_open_ended = not kept.endswith(b"\n")
                yield block, hashes
                header = header_after(header, data, block.first + 1)

    def blocks(self) -> Iterator[Block]:
        """Reads the blocks that `scan` found again, and nothing that was appended since."""
        with self._from_start() as stream:
            for block in self._scanned:
                if len(data := stream.read(block.size)) < block.size:
                    raise Damaged("it was cut short while it was being read")
                yield block._replace(
                    data=self._removal.applied(data, block.header, block.first + 1)
                )

    def _from_start(self) -> LogStream:
        self._current = None  # the seek spoils any reading that is under way
        self._raw.seek(self._offset)
        return LogStream(self._raw)

    def expired_among(self, parts: list[range]) -> int:
        return sum(self._expired.count(1, part.start, part.stop) for part in parts)

    def is_removed(self, position: int) -> bool:
        return 1 in self._removed[position : position + 1]

    def hashes(self, start: int, end: int) -> Hashes:
        self._hashes.seek(start * HASH_BYTES)
        return array("q", self._hashes.read((end - start) * HASH_BYTES))

    def line(self, position: int) -> bytes:
        """One line. It is quick if the positions are asked for in rising order."""
        if self._current is None or position < self._current.first:
            self._reading, self._current = self.blocks(), None
        while self._current is None or position >= self._current.end:
            self._current, self._current_lines = next(self._reading), []
        self._current_lines = self._current_lines or bare_lines(self._current.data)
        return self._current_lines[position - self._current.first]
