"""Finds a person's rows from logs that were read in place and are gone, so only the tables tell."""

import re
from itertools import groupby
from operator import itemgetter
from typing import Any

from hivetrail_parser.erasures import Erasures

from hivetrail.engines.interface import Engine
from hivetrail.hql.syntax import literal

Lines = dict[str, list[int]]  # line numbers by file


class RowsOfGoneFiles:
    def __init__(self, engine: Engine, files: list[str], erasures: Erasures) -> None:
        self._engine, self._erasures = engine, erasures
        self._in_files = f"source_file in ({', '.join(map(literal, files))})"

    def requests(self, condition: str) -> list[tuple[Any, ...]]:
        return self._rows("int_requests", "epoch_ms", condition)

    def rejects(self) -> list[tuple[Any, ...]]:
        rows = self._rows("ods_rejects", "raw_line", "true")
        return [row for row in rows if self._erasures.are_named_in(row[2] or "")]

    def naming(self, address: str) -> list[tuple[Any, ...]]:
        """Other people's requests. An address may be encoded, so SQL seeks only its first part."""
        text = "concat_ws(' ', path, query, referrer)"
        first_part = literal(re.split("[.:]", address)[0])
        rows = self._rows(
            "int_requests", f"{text}, epoch_ms", f"instr(lower({text}), {first_part}) > 0"
        )
        return [row for row in rows if self._erasures.without_addresses(*row[2:]) != row[2]]

    def _rows(self, table: str, columns: str, condition: str) -> list[tuple[Any, ...]]:
        query = f"select source_file, line_number, {columns} from {table}"
        return list(self._engine.query(f"{query} where {self._in_files} and {condition}").rows)


def by_file(rows: list[tuple[Any, ...]]) -> Lines:
    places = sorted(row[:2] for row in rows)
    return {file: [number for _, number in group] for file, group in groupby(places, itemgetter(0))}
