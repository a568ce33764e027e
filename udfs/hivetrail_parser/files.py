"""Follows one raw file through the parser, whole or from somewhere in the middle."""

import json
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from .batch import Batch, Parser
from .chunks import SUFFIX, Preface
from .clock import Moment
from .formats import LineReader, Unread
from .groups import Group
from .text import clean, decode, line_ends


class Rows(NamedTuple):
    """Rows of load_batch. A column that no group has is NULL."""

    line_numbers: Sequence[int]
    groups: list[Group]


class RawFile:
    def __init__(self, parser: Parser, name: str) -> None:
        self.name = name
        self.parser = parser
        self.lines_read = 0
        self._awaits_preface = name.endswith(SUFFIX)
        self._start(Preface(name))

    def _start(self, preface: Preface) -> None:
        self.source_file = clean(preface.source_file)
        self._next_line = preface.first_line
        self._previous_line = preface.previous_line
        self._reader = LineReader(self.parser.formats, preface.header)

    def parse(self, block: bytes) -> Batch:
        """The file's next lines, joined by LF, with none after the last."""
        block, numbers = self.numbered(block)
        return self.parse_lines(decode(block).split("\n"), numbers)

    def numbered(self, block: bytes) -> tuple[bytes, Sequence[int]]:
        """The block without a preface, and the numbers of its lines."""
        lines = line_ends(block) + 1
        if self._awaits_preface:
            preface, _, block = block.partition(b"\n")
            self._awaits_preface, lines = False, lines - 1
            self._start(Preface.decode(decode(preface)))
        self.lines_read += lines
        self._next_line += lines
        return block, range(self._next_line - lines, self._next_line)

    @property
    def has_independent_lines(self) -> bool:
        """Whether an ordinary line is sure to be read as it would be alone."""
        is_checked = self.parser.erasures and not self.name.endswith(SUFFIX)
        return not (self._reader.header or self._previous_line or is_checked)

    def parse_lines(self, lines: list[str], numbers: Sequence[int]) -> Batch:
        if not numbers:
            return Batch([], [], [])
        if self._previous_line and self._stops_short(lines[0], self._previous_line):
            return Batch([], [], [Unread.rejected(numbers[0], "unfinished_line", lines[0])])
        return self.parser.parse(self._reader, lines, numbers, is_stored=self.name.endswith(SUFFIX))

    def origin(self, zeros: Any) -> Group:
        """What all of the file's requests have in common."""
        names = ["raw_file", "source_file", "outcome"]
        return Group(names, [(self.name, self.source_file, "request")], zeros)

    def rows(self, batch: Batch) -> Iterator[Rows]:
        """The batch's requests, and then its other lines."""
        if size := len(batch.line_numbers):
            yield Rows(batch.line_numbers, [self.origin([0] * size), *batch.groups])
        if expired := [line for line in batch.unread if line.outcome == "expired"]:
            same = self.origin([0] * len(expired))
            yield Rows([line.line_number for line in expired], [same, *self._kept(expired)])
        others = [line for line in batch.unread if line.outcome != "expired"]
        if size := len(others):
            unread = Group(Unread._fields[1:], [u[1:] for u in others], list(range(size)))
            numbers = [line.line_number for line in others]
            same = Group(["raw_file", "source_file"], [(self.name, self.source_file)], [0] * size)
            yield Rows(numbers, [same, unread])

    def _kept(self, expired: list[Unread]) -> list[Group]:
        """The rows that expired requests were left as, dated in the site's present zone."""
        rows = [json.loads(line.raw_line or "") for line in expired]
        moments = [self.parser.formats.clock.read(row.pop("time")) for row in rows]
        names, codes = sorted(set().union(*rows)), list(range(len(rows)))
        values = [tuple(map(row.get, names)) for row in rows]
        return [Group(Moment._fields, list(moments), codes), Group(names, values, codes)]

    def _stops_short(self, line: str, previous: str) -> bool:
        """A combined line that is cut off after its status looks like a whole common one."""
        reader = LineReader(self.parser.formats, self._reader.header)
        records, _, _ = reader.read([previous, line], [self._next_line] * 2)
        return len(records) == 2 and records[0].agent is not None and records[1].agent is None

    def parse_split(
        self, lines: list[bytes], offsets: Sequence[int], headers: list[tuple[int, str]]
    ) -> Iterator[Batch]:
        """Lines of a file that Hive split between tasks, numbered by their byte offsets.

        `headers` holds the file's possible header lines by offset, since a task may not see them.
        """
        starts = [offset for offset, _ in headers]
        placed = zip(offsets, map(decode, lines), strict=True)
        for seen, section in groupby(placed, key=lambda line: bisect_left(starts, line[0])):
            reader = LineReader(self.parser.formats, None)
            reader.read([text for _, text in headers[:seen]], [0] * seen)
            numbers, texts = zip(*section, strict=True)
            yield self.parser.parse(reader, list(texts), [offset + 1 for offset in numbers])
