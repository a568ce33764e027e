"""Writes a log's bytes as immutable, compressed chunks."""

import hashlib
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from hivetrail_parser.chunks import SUFFIX, Preface
from hivetrail_parser.text import decode
from xopen import xopen

from ..errors import HivetrailError
from ..files import sync
from .blocks import LogStream
from .catalog import Catalog, Chunk
from .headers import header_after
from .vetting import Vetting

# A chunk is the unit of parallel work, on Hive too, which cannot split gzip. From 32 MiB up,
# glibc would take fresh pages from the system for every copy of one.
CHUNK_BYTES = 24 << 20
LAST_LINE_BYTES = 8192
WRITERS = 2


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class ChunkStore:
    def __init__(self, raw: Path, catalog: Catalog) -> None:
        self._raw = raw
        self._catalog = catalog
        # Each run writes to a folder of its own, so that Hive reads only the new files.
        self._folder = f"{int(catalog.fact('loads') or 0) + 1:06}"

    def read(self, chunk: Chunk) -> bytes:
        path = self._raw / chunk.file
        if not path.exists():
            raise HivetrailError(f"{path} is missing; restore it from a backup.")
        with xopen(path, "rb", threads=0) as file:
            file.readline()
            return file.read()

    def append(
        self, log_id: int, stream: LogStream, after: Chunk | None, vetting: Vetting | None
    ) -> None:
        """Stores the rest of the stream, which starts where the chunk `after` ends."""
        name = self._catalog.name_of(log_id)
        start, line = (
            (after.start + after.size, after.first_line + after.lines) if after else (0, 1)
        )
        header, last_line = (after.header, after.last_line) if after else (None, "")
        (self._raw / self._folder).mkdir(parents=True, exist_ok=True)
        writing: deque[Future[Chunk]] = deque()
        with ThreadPoolExecutor(WRITERS) as pool:
            for block in stream.blocks(CHUNK_BYTES):
                is_open_ended = not block.endswith(b"\n")
                # A line that may still be being written does not count against its file.
                if vetting and not (is_open_ended and vetting.readable):
                    vetting.sample(block, header, line)
                    if start and not vetting.readable:
                        vetting.judge()
                preface = Preface(name, line, header, last_line if is_open_ended else None)
                header = header_after(header, block, line)
                last_line = decode(block[block.rfind(b"\n", 0, -1) + 1 : -1][:LAST_LINE_BYTES])
                lines = block.count(b"\n") or 1
                chunk = Chunk(
                    *(log_id, start, len(block), "", line, lines, is_open_ended),
                    *(header, last_line, "", 0),
                )
                writing.append(pool.submit(self._write, chunk, preface, block))
                start, line = start + len(block), line + lines
                if len(writing) > WRITERS:
                    self._catalog.add_chunk(writing.popleft().result())
            for pending in writing:
                self._catalog.add_chunk(pending.result())
        for folder in (self._raw / self._folder, self._raw):
            sync(folder)
        self._catalog.set_facts(loads=self._folder)

    def _write(self, chunk: Chunk, preface: Preface, block: bytes) -> Chunk:
        digest = digest_of(block)
        # The warehouse knows a file by its path, so other content never gets the same one.
        name = f"{self._folder}/{digest_of(preface.encode() + digest.encode())[:20]}{SUFFIX}"
        path = self._raw / name
        with xopen(path, "wb", compresslevel=2, threads=0) as file:
            file.write(preface.encode())
            file.write(block)
        sync(path)
        return replace(chunk, digest=digest, file=name, file_size=path.stat().st_size)
