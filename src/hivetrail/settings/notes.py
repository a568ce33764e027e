"""A site's notes.csv: what happened on a day, such as a launch or a newsletter."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from hivetrail.errors import HivetrailError
from hivetrail.settings.sheet_values import DAY_HEADINGS, read_days
from hivetrail.settings.sheets import fill_merged_cells, read_sheet
from hivetrail.terminal import inert

MAX_LENGTH = 500
_NAMES = {"day": DAY_HEADINGS, "note": ("notes", "text", "comment", "annotation", "备注", "说明")}


class Note(NamedTuple):
    day: date
    text: str


def read_notes(path: Path) -> list[Note]:
    """In order of day."""
    if not path.exists():
        return []
    rows = read_sheet(path, _NAMES, ("day", "note"), free_text="note")
    rows = [(line, cells) for line, cells in rows if "note" in cells]
    fill_merged_cells(path, rows, ("day",))
    for line, cells in rows:
        if len(cells["note"]) > MAX_LENGTH:
            raise HivetrailError(
                f"Line {line} of {path} is over the limit of {MAX_LENGTH} characters; shorten it."
            )
    notes = (
        Note(date.fromisoformat(day), inert(" ".join(cells["note"].split())))
        for day, (_, cells) in zip(read_days(path, rows), rows, strict=True)
    )
    return sorted(notes, key=lambda note: note.day)
