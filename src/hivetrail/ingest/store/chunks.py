"""Writes lines as immutable, compressed chunks, and reads them back."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from hivetrail_parser.chunks import SUFFIX, Preface
from hivetrail_parser.formats import HEADER_LINES
from hivetrail_parser.text import decode
from xopen import xopen

from hivetrail.files import sync
from hivetrail.ingest.inputs.streams import Damaged, LogStream, cut_lines
from hivetrail.ingest.overlap.line_facts import LineFacts
from hivetrail.ingest.store.headers import header_after
from hivetrail.ingest.store.line_hashes import Hashes, bare_lines, digest_of, hash_lines, spread
from hivetrail.ingest.store.line_index import SHORT_CHUNK_LINES, LineIndex
from hivetrail.site.catalog import Catalog
from hivetrail.site.records import Chunk, Span

# A chunk is the unit of parallel work, on Hive too, which cannot split gzip. From 32 MiB up,
# glibc would take fresh pages from the system for every copy of one.
CHUNK_BYTES = 24 << 20
LAST_LINE_BYTES = 8192
WRITERS = 2
TIMED_LINES = 32


@dataclass(frozen=True)
class Content:
    """What a chunk's file holds."""

    preface: Preface
    block: bytes

    @classmethod
    def read(cls, path: Path) -> "Content":
        try:
            with path.open("rb") as raw, LogStream(raw, is_clipped=True) as stream:
                preface, _, block = stream.read(2 * CHUNK_BYTES + (4 << 20)).partition(b"\n")
            return cls(Preface.decode(preface.decode()), block)
        except (FileNotFoundError, ValueError, TypeError) as error:
            raise Damaged(str(error)) from None

    @cached_property
    def lines(self) -> list[bytes]:
        return bare_lines(self.block)

    def header_at(self, line: int) -> str | None:
        """The header in force for this line."""
        if (
            self.preface.first_line > HEADER_LINES
            and not self.preface.header
            and b"#" not in self.block
        ):
            return None
        before = cut_lines(self.block, 0, line)
        return header_after(self.preface.header, before, self.preface.first_line)


def describe_chunk(file: str, log_id: int, block: bytes, hashes: Hashes, file_size: int) -> Chunk:
    facts = (len(hashes), len(block), file_size, digest_of(hashes), hashes[0])
    return Chunk(file, log_id, *facts, is_open_ended=not block.endswith(b"\n"))


def last_line_of(block: bytes) -> str:
    return decode(block[block.rfind(b"\n", 0, -1) + 1 : -1][:LAST_LINE_BYTES])


class ChunkStore:
    def __init__(self, catalog: Catalog, line_facts: LineFacts) -> None:
        self._catalog = catalog
        self._line_facts = line_facts
        self.line_index = LineIndex(catalog)
        self.damaged = {chunk.file for chunk in catalog.chunks(only_damaged=True)}
        self.content = lru_cache(2)(self._content)
        self.hashes = lru_cache(40)(self._hashes)

    def _content(self, file: str) -> Content:
        return Content.read(self._catalog.path_of(file))

    def _hashes(self, file: str) -> Hashes:
        return hash_lines(self.content(file).block)

    def lines(self, span: Span) -> Iterator[tuple[bytes, str | None]]:
        """Each line, with the header in force for it."""
        content = self.content(span.file)
        header = content.header_at(span.first)
        for index in range(span.first, span.end):
            yield content.lines[index], header
            header = header_after(header, content.lines[index], content.preface.first_line + index)

    def write(self, log_id: int, pieces: Iterable[tuple[Content, Hashes]]) -> list[Span]:
        """Stores each piece as a chunk in the journal's draft."""
        draft, spans = self._catalog.journal.draft, []
        writing: deque[tuple[Future[Path], Content, Hashes]] = deque()

        def finish() -> None:
            written, content, hashes = writing.popleft()
            path = written.result()
            file = f"{self._catalog.draft_folder}/{path.name}"
            chunk = describe_chunk(file, log_id, content.block, hashes, path.stat().st_size)
            self._catalog.record("chunk", *chunk)
            self._note_whole(file, content, hashes)
            spans.append(Span(file, 0, chunk.lines))

        with ThreadPoolExecutor(WRITERS) as pool:
            for content, hashes in pieces:
                draft.mkdir(parents=True, exist_ok=True)
                # The warehouse knows a file by its path, so other lines never get the same one.
                name = digest_of(content.preface.encode() + digest_of(hashes).encode())[:20]
                path = draft / f"{name}{SUFFIX}"
                writing.append((pool.submit(_write_file, path, content), content, hashes))
                if len(writing) > WRITERS:
                    finish()
            while writing:
                finish()
        return spans

    def check(self, *, is_thorough: bool = False) -> None:
        """Reads each chunk that may have changed since it was last found whole."""
        db = self._catalog.db
        states = dict(db.execute("select file, checked_state from chunks"))
        with self._catalog.transaction():
            for chunk in self._catalog.chunks():
                state = file_state(self._catalog.raw / chunk.file)
                if state == states[chunk.file] and not is_thorough:
                    continue
                try:
                    content = Content.read(self._catalog.raw / chunk.file)
                    hashes = hash_lines(content.block)
                    if digest_of(hashes) != chunk.digest:
                        raise Damaged
                    self._note_whole(chunk.file, content, hashes)
                except Damaged:
                    self.damaged.add(chunk.file)
                    db.execute(
                        "update chunks set checked_state = ?, is_damaged = true where file = ?",
                        [state, chunk.file],
                    )

    def _note_whole(self, file: str, content: Content, hashes: Hashes) -> None:
        self.damaged.discard(file)
        self._catalog.db.execute(
            "update chunks set checked_state = ?, is_damaged = false where file = ?",
            [file_state(self._catalog.path_of(file)), file],
        )
        self.line_index.add(
            file, hashes, self._seconds(content) if len(hashes) > SHORT_CHUNK_LINES else []
        )

    def _seconds(self, content: Content) -> list[int]:
        """The times of the first and the last line, and of some between."""
        block = content.block
        header = header_after(content.preface.header, block, content.preface.first_line)
        offsets = (*spread(len(block), TIMED_LINES), len(block) - 1)
        starts = (block.rfind(b"\n", 0, offset) + 1 for offset in offsets)
        lines = (block[start : start + LAST_LINE_BYTES].partition(b"\n")[0] for start in starts)
        return list(filter(None, (self._line_facts.second(line, header) for line in lines)))


def file_state(path: Path) -> str:
    """Changes whenever the file is written to, replaced or removed."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return "missing"
    return f"{status.st_size} {status.st_ctime_ns}"


def _write_file(path: Path, content: Content) -> Path:
    with xopen(path, "wb", compresslevel=2, threads=0) as file:
        file.write(content.preface.encode())
        file.write(content.block)
    sync(path)
    return path
