"""Parses the ordinary lines of a block with Arrow, and leaves the others to the parser alone.

tests/engines/test_ordinary_lines.py holds the result to that of the parser alone.
"""

from collections.abc import Callable, Iterator
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc
from hivetrail_parser.batch import Parser
from hivetrail_parser.formats import MAX_LINE_BYTES
from hivetrail_parser.text import decode

from hivetrail.engines.duckdb.columns import Columns, SomeUnreadable
from hivetrail.engines.duckdb.combined_lines import COMBINED, cut_combined
from hivetrail.engines.duckdb.laid_out_lines import cut_laid_out, fit

FEWEST_FOR_A_LAYOUT = 1000
SAMPLES = 6  # a JSON log may leave out the keys that have no value, and so have several layouts


class Block:
    def __init__(self, parser: Parser, block: bytes, first_line: int) -> None:
        self._parser = parser
        text = pa.scalar(block if block.isascii() else decode(block).encode())
        self._lines = pc.split_pattern(text, "\n").values
        self._numbers = pa.arange(first_line, first_line + len(self._lines))

    def ordinary_rows(self) -> Iterator[Columns]:
        formats, tried = self._parser.formats, set()
        if not formats.declared:
            fitting = pc.match_substring_regex(self._lines, COMBINED)
            yield from self._take(self._lines, fitting, partial(cut_combined, self._parser))
        for sample in range(SAMPLES):
            if len(self._lines) < FEWEST_FOR_A_LAYOUT:
                return
            line = self._lines[len(self._lines) * sample // SAMPLES].as_py().decode()
            for layout in formats.layouts_like(line.rstrip("\r")):
                if layout.pattern not in tried and len(self._lines) >= FEWEST_FOR_A_LAYOUT:
                    tried.add(layout.pattern)
                    bare = pc.ascii_rtrim(self._lines.view(pa.string()), "\r").view(pa.binary())
                    cut = partial(cut_laid_out, layout, self._parser)
                    yield from self._take(bare, fit(layout, bare), cut)

    def other_lines(self) -> tuple[list[str], list[int]]:
        """With their numbers. They are what ordinary_rows has left."""
        return self._lines.view(pa.string()).to_pylist(), self._numbers.to_pylist()

    def _take(
        self, lines: pa.Array, fitting: pa.Array, cut: Callable[[pa.Array], Columns]
    ) -> Iterator[Columns]:
        fitting = pc.and_(fitting, pc.less(pc.binary_length(lines), MAX_LINE_BYTES // 4))
        while fitting.true_count:
            try:
                columns = cut(lines.filter(fitting) if fitting.false_count else lines)
            except SomeUnreadable as some:
                fitting = pc.replace_with_mask(fitting, fitting, some.is_readable)
                continue
            columns.arrays["line_number"] = self._numbers.filter(fitting)
            left = pc.invert(fitting)
            self._lines, self._numbers = self._lines.filter(left), self._numbers.filter(left)
            yield columns
            return
