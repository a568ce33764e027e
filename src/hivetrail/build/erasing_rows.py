"""Finds a person's rows from logs that were read in place and are gone, so only the tables tell."""

import re
from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from typing import Any

from hivetrail_parser.erasures import Erasures

from hivetrail.engines.interface import Engine
from hivetrail.hql.syntax import literal

Lines = dict[str, list[int]]  # line numbers by file
_URL_COLUMNS = ("path", "query", "referrer", "referrer_url")


class RowsOfGoneFiles:
    def __init__(self, engine: Engine, files: list[str], erasures: Erasures) -> None:
        self._engine, self._erasures = engine, erasures
        self._in_files = f"source_file in ({', '.join(map(literal, files))})"

    def requests(self, condition: str) -> list[tuple[Any, ...]]:
        return self._rows("int_requests", "epoch_ms", condition)

    def rejects(self) -> list[tuple[Any, ...]]:
        rows = self._rows("ods_rejects", "raw_line", "true")
        return [row for row in rows if self._erasures.are_named_in(row[2] or "")]

    def cells_without(self, address: str) -> dict[str, list[tuple[str, Lines]]]:
        """Where other people's requests name the address: by column, each text as it should be."""
        # An address may be percent-encoded, so SQL looks only for its first part.
        columns, first_part = ", ".join(_URL_COLUMNS), literal(re.split("[.:]", address)[0])
        may_name_it = f"instr(lower(concat_ws(' ', {columns})), {first_part}) > 0"
        changed: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for row in self._rows("int_requests", f"epoch_ms, {columns}", may_name_it):
            for column, text in zip(_URL_COLUMNS, row[3:], strict=True):
                if text and (new := self._erasures.without_addresses(text, row[2])) != text:
                    changed[column][new].append(row)
        return {
            column: [(text, by_file(rows)) for text, rows in texts.items()]
            for column, texts in changed.items()
        }

    def _rows(self, table: str, columns: str, condition: str) -> list[tuple[Any, ...]]:
        query = f"select source_file, line_number, {columns} from {table}"
        return list(self._engine.query(f"{query} where {self._in_files} and {condition}").rows)


def by_file(rows: list[tuple[Any, ...]]) -> Lines:
    places = sorted(row[:2] for row in rows)
    return {file: [number for _, number in group] for file, group in groupby(places, itemgetter(0))}
