"""The raw folder's own account of what it holds, from which the catalog can be made again.

Each change is a numbered folder with its new chunks and a list of events. It is put together under
a hidden name and renamed, so it is there whole or not at all.
"""

import hashlib
import json
import secrets
import shutil
from pathlib import Path
from typing import Any, NamedTuple

from hivetrail.files import sync

ENTRY_NAME = "_changes.json"  # Hive passes over names that start with _

Event = list[Any]  # the name of a method of Catalog, and its arguments


class Entry(NamedTuple):
    number: int
    token: str  # tells this entry from one of the same number in a copy of the site
    events: list[Event]

    @property
    def state(self) -> str:
        """Stands for all that the site holds after this entry."""
        return f"{self.number} {self.token}"


def folder_name(number: int) -> str:
    return f"{number:06}"


def _checksum(token: str, events: list[Event]) -> str:
    return hashlib.sha256(json.dumps([token, events]).encode()).hexdigest()


class Journal:
    def __init__(self, raw: Path) -> None:
        self._raw = raw
        self.draft = raw / ".uncommitted"

    def numbers(self) -> list[int]:
        return sorted(int(path.name) for path in self._raw.glob("*") if path.name.isdecimal())

    def read(self, number: int) -> Entry | None:
        """None if the entry is missing or damaged."""
        try:
            saved = json.loads((self._raw / folder_name(number) / ENTRY_NAME).read_bytes())
            is_whole = saved["checksum"] == _checksum(saved["token"], saved["events"])
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None
        return Entry(number, saved["token"], saved["events"]) if is_whole else None

    def commit(self, number: int, events: list[Event]) -> Entry:
        token = secrets.token_hex(8)
        self.draft.mkdir(parents=True, exist_ok=True)
        saved = {"token": token, "checksum": _checksum(token, events), "events": events}
        (self.draft / ENTRY_NAME).write_text(json.dumps(saved))
        sync(self.draft / ENTRY_NAME)
        sync(self.draft)
        self.draft.rename(self._raw / folder_name(number))
        sync(self._raw)
        return Entry(number, token, events)

    def discard_draft(self) -> None:
        shutil.rmtree(self.draft, ignore_errors=True)

    def entry_files(self) -> list[Path]:
        return list(self._raw.glob(f"[0-9]*/{ENTRY_NAME}"))

    def forget_before(self, number: int) -> None:
        """Deletes the entries that this one replaces. A folder stays while it has a chunk."""
        for folder in (self._raw / folder_name(n) for n in self.numbers() if n < number):
            (folder / ENTRY_NAME).unlink(missing_ok=True)
            if not any(folder.iterdir()):
                folder.rmdir()
