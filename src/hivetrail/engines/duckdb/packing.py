"""What is left of a table's files when some days are replaced, with the small ones joined."""

from dataclasses import replace
from typing import Any

from hivetrail.engines.duckdb.store import Files, Store, Table, days_held, together
from hivetrail.engines.duckdb.views import quoted, rows_of, text
from hivetrail.engines.duckdb.writing import Writer

SMALL_BYTES, JOINED_BYTES = 128 << 10, 1 << 20
FEWEST_TO_JOIN = 4

Stretches = list[list[str]]  # the first and the last day of each


def files_without(cursor: Any, store: Store, table: Table, stretches: Stretches) -> Files:
    """A file that has other days too is written again, so a site's latest days get their own."""
    day = quoted(table.partition or "")
    replaced = " or ".join(f"{day} between {text(a)} and {text(b)}" for a, b in stretches)

    def rewritten(files: Files) -> Files:
        rows = rows_of(store, replace(table, files=files))
        return Writer(cursor, store, table).write(rows, f"not ({replaced or 'false'})")

    kept = []
    for key, files in table.files.items():
        first, last = days_held(key)
        if not any(start <= last and first <= end for start, end in stretches):
            kept.append({key: files})
        elif not any(start <= first and last <= end for start, end in stretches):
            kept.append(rewritten({key: files}))
    return together(
        *(
            rewritten(group) if sum(map(len, group.values())) >= FEWEST_TO_JOIN else group
            for group in _small_neighbours(together(*kept))
        )
    )


def _small_neighbours(files: Files) -> list[Files]:
    """The files in groups: small ones with the small ones that follow them, and others alone."""
    groups: list[Files] = []
    room = 0
    for key, of_key in files.items():
        for file in of_key:
            is_small = file.size < SMALL_BYTES
            if not is_small or file.size > room:
                groups.append({})
                room = JOINED_BYTES if is_small else 0
            groups[-1].setdefault(key, []).append(file)
            room -= file.size
    return groups
