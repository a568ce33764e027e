"""Looks some lines of a file up in the marks, to learn which chunks to compare it with."""

from collections import Counter, defaultdict
from typing import NamedTuple

from hivetrail.ingest.hashes import ANCHOR_MASK, Hashes, bare_lines, spread
from hivetrail.ingest.headers import header_after
from hivetrail.ingest.offered import Block
from hivetrail.ingest.store import ChunkStore
from hivetrail.ingest.traits import Traits

# A longer file has about 15 anchors or more, and is all but sure to share one with its origin.
SHORT_FILE_LINES = 1000
HITS_PER_CHUNK = 2000
SAMPLES_PER_BLOCK = 100
TIME_SLACK_SECONDS = 600  # a line is written when its request ends, and dated when it began


class Hit(NamedTuple):
    position: int  # in the file
    line: int  # in the chunk


class Sample(NamedTuple):
    """A line of the file that was looked up, and the chunks that have it."""

    position: int
    text: bytes
    header: str | None
    files: list[str]


class Clues:
    def __init__(self, store: ChunkStore, traits: Traits) -> None:
        self._store, self._traits = store, traits
        self.hits: dict[str, list[Hit]] = defaultdict(list)
        self.samples: list[Sample] = []

    def gather(self, block: Block, hashes: Hashes) -> None:
        if not (edges := self._store.marks.edges):
            return
        is_short = block.end <= SHORT_FILE_LINES
        mask = 0 if is_short else ANCHOR_MASK
        chosen = [(mark, at) for at, mark in enumerate(hashes) if not mark & mask or mark in edges]
        first, last = dict(reversed(chosen)), dict(chosen)
        places = {mark: self._store.marks.places(mark) for mark in last}
        if is_short:
            self._search_by_time(block, places)
        for mark, found in places.items():
            for file, line in found:
                if len(self.hits[file]) < HITS_PER_CHUNK or mark in edges:
                    self.hits[file] += {Hit(block.first + at[mark], line) for at in (first, last)}
        if any(places.values()):
            lines = bare_lines(block.data)
            header = header_after(block.header, block.data, block.first + 1)
            fair = [(mark, at) for mark, at in last.items() if not mark & mask]
            self.samples += (
                Sample(block.first + at, lines[at][:4096], header, [f for f, _ in places[mark]])
                for mark, at in (fair[n] for n in spread(len(fair), SAMPLES_PER_BLOCK))
            )

    def _search_by_time(self, block: Block, places: dict[int, list[tuple[str, int]]]) -> None:
        lines = bare_lines(block.data)
        header = header_after(block.header, block.data, block.first + 1)
        timed = (self._traits.second(lines[n], header) for n in (*spread(len(lines), 4), -1))
        if not (seconds := list(filter(None, timed))):
            return
        for file in self._store.marks.chunks_covering(
            min(seconds) - TIME_SLACK_SECONDS, max(seconds) + TIME_SLACK_SECONDS
        ):
            stored = self._store.hashes(file)
            if not places.keys().isdisjoint(stored):
                shared = {mark: line for line, mark in enumerate(stored) if mark in places}
                for mark, line in shared.items():
                    places[mark].append((file, line))

    def likely_hits(self, file: str, most: int = 8) -> list[Hit]:
        """One hit for each of the commonest ways in which the file lines up with the chunk."""
        hits = {hit.line - hit.position: hit for hit in self.hits[file]}
        votes = Counter(hit.line - hit.position for hit in self.hits[file])
        same_start = [hit for hit in self.hits[file] if hit == (0, 0)]
        return [*same_start, *(hits[offset] for offset, _ in votes.most_common(most))]
