"""Writes a query's rows as Parquet, and a long build in parts."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from hivetrail.engines.duckdb.store import Files, Store, Table
from hivetrail.engines.duckdb.views import quoted, text

FEWEST_PART_LINES = 200_000
MOST_LINES_PER_THREAD = 600_000  # a sort that does not fit in memory takes twice as long

_PARQUET = """
    format parquet, parquet_version v2, compression zstd, compression_level 1,
    write_bloom_filter false
"""


class Part(NamedTuple):
    first_day: str
    last_day: str
    lines: int


def plan_parts(lines_by_day: list[tuple[str, int]], fewest_days: int) -> list[Part]:
    parts: list[Part] = []
    days = 0
    for day, lines in lines_by_day:
        if not parts or (parts[-1].lines >= FEWEST_PART_LINES and days >= fewest_days):
            parts.append(Part(day, day, 0))
            days = 0
        parts[-1] = Part(parts[-1].first_day, day, parts[-1].lines + lines)
        days += 1
    return parts


class Writer:
    def __init__(self, cursor: Any, store: Store, table: Table) -> None:
        self._cursor, self._store, self._table = cursor, store, table

    def write(self, query: str, condition: str = "true") -> Files:
        return self._copy(self._cursor, f"({query}) where {condition}")

    def write_parts(self, query: str, condition: str, parts: list[Part]) -> Files:
        """The query and the condition have the parameters $first_day and $last_day."""

        def write(part: Part) -> Files:
            with self._cursor.cursor() as cursor:
                cursor.execute("set enable_progress_bar = false")
                return self._copy(cursor, f"({query}) where {condition}", part)

        [(threads,)] = self._cursor.execute("select current_setting('threads')").fetchall()
        fitting = MOST_LINES_PER_THREAD * threads // max(part.lines for part in parts)
        with ThreadPoolExecutor(max(1, min(threads, fitting))) as pool:
            return {day: files for done in pool.map(write, parts) for day, files in done.items()}

    def _copy(self, cursor: Any, rows: str, part: Part | None = None) -> Files:
        folder, partition = self._store.new_folder(), self._table.partition
        columns = {
            name: f"{quoted(name)}::{kind} as {quoted(name)}"
            for name, kind, _ in self._table.columns
        }
        target, layout = folder / "rows.parquet", ""
        if partition and part and part.first_day == part.last_day:
            # partition_by takes as long again as the writing itself.
            target = folder / f"{partition}={part.first_day}" / target.name
            target.parent.mkdir()
            del columns[partition]
        elif partition:
            target, layout = folder, f", partition_by ({quoted(partition)})"
        [(count,)] = cursor.execute(
            f"copy (select {', '.join(columns.values())} from {rows})"
            f" to {text(target)} ({_PARQUET}{layout})",
            part and {"first_day": part.first_day, "last_day": part.last_day},
        ).fetchall()
        return self._store.files_in(folder) if count or not partition else {}
