"""Writes a query's rows as Parquet, and a long build in parts."""

from concurrent.futures import ThreadPoolExecutor
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

from hivetrail.engines.duckdb.store import THROUGH, Files, Store, Table, together
from hivetrail.engines.duckdb.views import quoted, text, typed_columns

# Days share a part, and a file, until they have this many lines of the log.
FEWEST_PART_LINES = 200_000
MOST_LINES_PER_THREAD = 600_000  # a sort that does not fit in memory takes twice as long

_PARQUET = """
    format parquet, parquet_version v2, compression zstd, compression_level 1,
    write_bloom_filter false, return_stats
"""


class Part(NamedTuple):
    first_day: str
    last_day: str
    days: int
    lines: int

    @property
    def days_per_file(self) -> int | None:
        """None if one file will do for all."""
        if self.days == 1 or self.lines <= 2 * FEWEST_PART_LINES:
            return None
        return ceil(FEWEST_PART_LINES * self.days / self.lines)


def plan_parts(lines_by_day: list[tuple[str, int]], fewest_days: float) -> list[Part]:
    parts: list[Part] = []
    for day, lines in lines_by_day:
        if not parts or (parts[-1].lines >= FEWEST_PART_LINES and parts[-1].days >= fewest_days):
            parts.append(Part(day, day, 0, 0))
        parts[-1] = Part(parts[-1].first_day, day, parts[-1].days + 1, parts[-1].lines + lines)
    return parts


class Writer:
    def __init__(self, cursor: Any, store: Store, table: Table) -> None:
        self._cursor, self._store, self._table = cursor, store, table

    def write(self, query: str, condition: str = "true", days_per_file: int | None = None) -> Files:
        return self._copy(self._cursor, f"({query}) where {condition}", days_per_file)

    def write_parts(self, query: str, condition: str, parts: list[Part]) -> Files:
        """The query and the condition have the parameters $first_day and $last_day."""

        def write(part: Part) -> Files:
            with self._cursor.cursor() as cursor:
                cursor.execute("set enable_progress_bar = false")
                days = {"first_day": part.first_day, "last_day": part.last_day}
                return self._copy(cursor, f"({query}) where {condition}", part.days_per_file, days)

        [(threads,)] = self._cursor.execute("select current_setting('threads')").fetchall()
        fitting = MOST_LINES_PER_THREAD * threads // max(part.lines for part in parts)
        with ThreadPoolExecutor(max(1, min(threads, fitting))) as pool:
            return together(*pool.map(write, parts))

    def _copy(self, cursor: Any, rows: str, days_per_file: int | None, values: Any = None) -> Files:
        folder, partition = self._store.new_folder(), self._table.partition
        columns = typed_columns(self._table)
        target, layout = folder / "rows.parquet", ""
        if partition and days_per_file:  # only then, since it takes as long as the writing itself
            day_number = f"try_cast({quoted(partition)} as date) - date '1970-01-01'"
            columns.append(f"({day_number}) // {days_per_file} as stretch")
            target, layout = folder, ", partition_by (stretch)"
        query = f"select {', '.join(columns)} from {rows}"
        statement = f"copy ({query}) to {text(target)} ({_PARQUET}{layout})"
        written = cursor.execute(statement, values).fetchall()
        if not partition:
            return self._store.files_in(folder)
        return together(
            *(
                self._filed(folder, number, Path(name), statistics[quoted(partition)])
                for number, (name, count, _, _, statistics, *_) in enumerate(written)
                if count
            )
        )

    def _filed(self, folder: Path, number: int, path: Path, days: dict[str, str]) -> Files:
        key = f"{days['min']}{THROUGH}{days['max']}"
        if days["min"] == days["max"]:
            key, folder = days["min"], folder / f"{self._table.partition}={days['min']}"
            folder.mkdir(exist_ok=True)
        return {key: [self._store.describe_file(path.rename(folder / f"{number}.parquet"))]}
