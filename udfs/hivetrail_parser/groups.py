"""Logs repeat themselves. So a batch holds each distinct time, visitor, target and referrer once,
with a number for each line that points at it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count, repeat
from typing import Any


@dataclass(frozen=True)
class Group:
    """Columns that vary together: line i has `values[codes[i]]`, as far as there are names."""

    names: Sequence[str]
    values: list[tuple[Any, ...]]
    codes: Any  # a column of the Numbering that made it


class Numbering:
    """All that the parser does for every line, on columns that are lists.

    Where compiled code can be had, a subclass does the same on Arrow's arrays.
    """

    def distinct(self, column: Any) -> tuple[list[Any], Any]:
        """The column's distinct values, and for each line the number of its own."""
        numbers: dict[Any, int] = defaultdict(count().__next__)
        codes = list(map(numbers.__getitem__, column))
        return list(numbers), codes

    def distinct_rows(self, *columns: Any) -> tuple[list[Any], Any]:
        """Likewise for tuples. A column that is None has None in every line."""
        return self.distinct(zip(*(repeat(None) if c is None else c for c in columns)))

    def look_up(self, table: list[Any], codes: Any) -> Any:
        return list(map(table.__getitem__, codes))

    def mapped(self, read: Callable[[Any], Any], numbered: tuple[list[Any], Any]) -> Any:
        """A column with `read` of each line's value. `numbered` is as `distinct` gives it."""
        values, codes = numbered
        return self.look_up(list(map(read, values)), codes)
