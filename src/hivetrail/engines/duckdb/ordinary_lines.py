"""Parses the ordinary lines of a block with Arrow, and leaves the others to the parser alone.

tests/engines/test_ordinary_lines.py checks that the parser alone gives the same rows.
"""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc
from hivetrail_parser.batch import Parser
from hivetrail_parser.formats import MAX_LINE_BYTES, ncsa
from hivetrail_parser.formats.layouts import Layout
from hivetrail_parser.text import decode

from hivetrail.engines.duckdb.columns import Columns, SomeUnreadable
from hivetrail.engines.duckdb.laid_out_lines import cut_laid_out, fit

FEWEST_FOR_A_LAYOUT = 1000
SAMPLES = 6  # a JSON log may leave out the keys that have no value, and so have several layouts


class Block:
    def __init__(self, parser: Parser, block: bytes, first_line: int) -> None:
        self._parser, self._has_cr = parser, b"\r" in block
        text = pa.scalar(block if block.isascii() else decode(block).encode())
        self._lines = pc.split_pattern(text, "\n").values
        self._numbers = pa.arange(first_line, first_line + len(self._lines))

    def ordinary_rows(self) -> Iterator[Columns]:
        formats, tried = self._parser.formats, set()
        for layout in () if formats.declared else ncsa.plain_layouts(self._line_at(0.5)):
            bare = self._without_cr()
            yield from self._take(bare, pc.match_substring_regex(bare, layout.pattern), layout)
        for sample in range(SAMPLES):
            if len(self._lines) < FEWEST_FOR_A_LAYOUT:
                return
            for layout in formats.layouts_like(self._line_at(sample / SAMPLES)):
                if layout.pattern not in tried and len(self._lines) >= FEWEST_FOR_A_LAYOUT:
                    tried.add(layout.pattern)
                    bare = self._without_cr()
                    yield from self._take(bare, fit(layout, bare), layout)

    def _line_at(self, fraction: float) -> str:
        return str(self._lines[int(len(self._lines) * fraction)].as_py().decode().rstrip("\r"))

    def _without_cr(self) -> pa.Array:
        if not self._has_cr:
            return self._lines
        return pc.ascii_rtrim(self._lines.view(pa.string()), "\r").view(pa.binary())

    def other_lines(self) -> tuple[list[str], list[int]]:
        """The lines that `ordinary_rows` did not take, and their numbers."""
        return self._lines.view(pa.string()).to_pylist(), self._numbers.to_pylist()

    def _take(self, lines: pa.Array, fitting: pa.Array, layout: Layout) -> Iterator[Columns]:
        fitting = pc.and_(fitting, pc.less(pc.binary_length(lines), MAX_LINE_BYTES // 4))
        while fitting.true_count:
            try:
                taken = lines.filter(fitting) if fitting.false_count else lines
                columns = cut_laid_out(layout, self._parser, taken)
            except SomeUnreadable as some:
                fitting = pc.replace_with_mask(fitting, fitting, some.is_readable)
                continue
            columns.arrays["line_number"] = self._numbers.filter(fitting)
            left = pc.invert(fitting)
            self._lines, self._numbers = self._lines.filter(left), self._numbers.filter(left)
            yield columns
            return
