"""Follows one raw file through the parser, whole or from somewhere in the middle."""

import json
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from .batch import Batch, Group, Parser
from .chunks import SUFFIX, Preface
from .clock import Moment
from .formats import LineReader, Unread
from .text import clean, decode


class Rows(NamedTuple):
    """Rows of load_batch. A column that no group has is NULL."""

    line_numbers: Sequence[int]
    groups: list[Group]


class RawFile:
    def __init__(self, parser: Parser, name: str) -> None:
        self.name = name
        self._parser = parser
        self._awaits_preface = name.endswith(SUFFIX)
        self._start(Preface(name))

    def _start(self, preface: Preface) -> None:
        self.source_file = clean(preface.source_file)
        self._next_line = preface.first_line
        self._previous_line = preface.previous_line
        self._reader = LineReader(self._parser.formats, preface.header)

    def parse(self, block: bytes) -> Batch:
        """The file's next lines, joined by LF, with none after the last."""
        lines = decode(block).split("\n")
        if self._awaits_preface:
            self._awaits_preface = False
            self._start(Preface.decode(lines.pop(0)))
            if not lines:
                return Batch([], [], [])
        numbers = range(self._next_line, self._next_line + len(lines))
        self._next_line = numbers.stop
        if self._previous_line and self._stops_short(lines[0], self._previous_line):
            return Batch([], [], [Unread.rejected(numbers[0], "unfinished_line", lines[0])])
        return self._parser.parse(
            self._reader, lines, numbers, is_stored=self.name.endswith(SUFFIX)
        )

    def rows(self, batch: Batch) -> Iterator[Rows]:
        """The batch's requests, and then its other lines."""
        names, origin = ["raw_file", "source_file"], (self.name, self.source_file)
        if size := len(batch.line_numbers):
            same = Group([*names, "outcome"], [(*origin, "request")], [0] * size)
            yield Rows(batch.line_numbers, [same, *batch.groups])
        if expired := [line for line in batch.unread if line.outcome == "expired"]:
            same = Group([*names, "outcome"], [(*origin, "request")], [0] * len(expired))
            yield Rows([line.line_number for line in expired], [same, *self._kept(expired)])
        others = [line for line in batch.unread if line.outcome != "expired"]
        if size := len(others):
            unread = Group(Unread._fields[1:], [u[1:] for u in others], list(range(size)))
            numbers = [line.line_number for line in others]
            yield Rows(numbers, [Group(names, [origin], [0] * size), unread])

    def _kept(self, expired: list[Unread]) -> list[Group]:
        """The rows that expired requests were left as, dated in the site's present zone."""
        rows = [json.loads(line.raw_line or "") for line in expired]
        moments = [self._parser.formats.clock.read(row.pop("time")) for row in rows]
        names, codes = sorted(set().union(*rows)), list(range(len(rows)))
        values = [tuple(map(row.get, names)) for row in rows]
        return [Group(Moment._fields, list(moments), codes), Group(names, values, codes)]

    def _stops_short(self, line: str, previous: str) -> bool:
        """A combined line that is cut off after its status looks like a whole common one."""
        reader = LineReader(self._parser.formats, self._reader.header)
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
            reader = LineReader(self._parser.formats, None)
            reader.read([text for _, text in headers[:seen]], [0] * seen)
            numbers, texts = zip(*section, strict=True)
            yield self._parser.parse(reader, list(texts), [offset + 1 for offset in numbers])
