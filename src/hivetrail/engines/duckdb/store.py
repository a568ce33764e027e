"""DuckDB's tables, kept as Parquet files: one for a large day, and one for many small days.

A file is never changed. A manifest says which files make up each table: builds change the draft,
and readers use the published one, which is replaced in one step when a build is whole.
"""

import fcntl
import hashlib
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import xxhash

from hivetrail.files import read_checked, write_checked

DRAFT, PUBLISHED = "draft.json", "published.json"
SECONDS_BETWEEN_DRAFTS = 3


class DataFile(NamedTuple):
    path: str  # under the store's folder
    size: int
    modified: int
    checksum: str


# By the days that they hold: `2025-03-01`, `2025-03-01..2025-03-09`, or empty text for a table
# with no partition. The files of a single day lie in a folder that names it.
Files = dict[str, list[DataFile]]
THROUGH = ".."


def days_held(key: str) -> tuple[str, str]:
    first, _, last = key.partition(THROUGH)
    return first, last or first


def together(*sets: Files) -> Files:
    joined: Files = {}
    for key, files in sorted(item for one in sets for item in one.items()):
        joined.setdefault(key, []).extend(files)
    return joined


@dataclass
class Table:
    name: str  # with its schema
    comment: str
    columns: list[list[str]]  # the name, type and comment of each
    partition: str | None = None
    files: Files = field(default_factory=dict)
    view: str | None = None  # DuckDB's SQL, if it is a view
    state: dict[str, Any] = field(default_factory=dict)  # see macros/build/state.sql

    @property
    def short_name(self) -> str:
        return self.name.partition(".")[2]

    def all_files(self) -> list[DataFile]:
        return [file for files in self.files.values() for file in files]


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._noted = time.monotonic()

    def read(self, manifest: str) -> dict[str, Table]:
        """A manifest that is missing or damaged has no tables."""
        entries = read_checked(self.folder / manifest) or []
        tables = {entry["name"]: Table(**entry) for entry in entries}
        for table in tables.values():
            table.files = {k: [DataFile(*f) for f in files] for k, files in table.files.items()}
        return tables

    def write(self, manifest: str, tables: dict[str, Table]) -> None:
        self.folder.mkdir(exist_ok=True)
        write_checked(self.folder / manifest, [vars(table) for table in tables.values()])

    def note_progress(self, tables: dict[str, Table]) -> None:
        """Saves the draft every few seconds, so that a killed build need not start again."""
        if time.monotonic() - self._noted > SECONDS_BETWEEN_DRAFTS:
            self.write(DRAFT, tables)
            self._noted = time.monotonic()

    def new_folder(self) -> Path:
        folder = self.folder / "data" / secrets.token_hex(6)
        folder.mkdir(parents=True)
        return folder

    def files_in(self, folder: Path) -> Files:
        files: Files = {}
        for path in sorted(folder.rglob("*.parquet")):
            day = path.parent.name.partition("=")[2]
            files.setdefault(day, []).append(self.describe_file(path))
        return files

    def describe_file(self, path: Path) -> DataFile:
        with path.open("rb") as file:
            checksum = hashlib.file_digest(file, xxhash.xxh3_64).hexdigest()
        status = path.stat()
        return DataFile(
            str(path.relative_to(self.folder)), status.st_size, status.st_mtime_ns, checksum
        )

    def is_whole(self, table: Table) -> bool:
        return all(map(self._is_unchanged, table.all_files()))

    def _is_unchanged(self, file: DataFile) -> bool:
        try:
            status = os.stat(f"{self.folder}/{file.path}")
        except FileNotFoundError:
            return False
        # A copy of the site has other times, so there the bytes decide.
        return status.st_size == file.size and (
            status.st_mtime_ns == file.modified
            or self.describe_file(self.folder / file.path).checksum == file.checksum
        )

    def start_draft(self, models: set[str]) -> list[str]:
        """Leaves out and names the tables that have lost a file, so that they are built again.

        An intermediate table of ours that is none of `models` is left over, and goes too.
        """
        wanted = {
            key: table
            for key, table in (self.read(DRAFT) or self.read(PUBLISHED)).items()
            if table.short_name in models
            or not (table.state and table.short_name.startswith("int_"))
        }
        whole = {key: table for key, table in wanted.items() if self.is_whole(table)}
        self.write(DRAFT, whole)
        return sorted(wanted.keys() - whole.keys())

    def publish(self) -> None:
        self.write(PUBLISHED, self.read(DRAFT))
        self.sweep()

    def sweep(self) -> None:
        """Leaves the unused files to a later sweep if a reader may still be using them."""
        with suppress(BlockingIOError), self._readers(fcntl.LOCK_EX | fcntl.LOCK_NB):
            self.delete_unused()

    def delete_unused(self) -> None:
        """Deletes the files that no manifest names."""
        tables = [*self.read(DRAFT).values(), *self.read(PUBLISHED).values()]
        wanted = {file.path for table in tables for file in table.all_files()}
        for folder, _, names in os.walk(self.folder / "data", topdown=False):
            for name in names:
                if os.path.relpath(f"{folder}/{name}", self.folder) not in wanted:
                    os.unlink(f"{folder}/{name}")
            with suppress(OSError):
                os.rmdir(folder)
        shutil.rmtree(self.folder / "spill", ignore_errors=True)

    def reading(self) -> AbstractContextManager[None]:
        """Keeps the published files from being deleted."""
        return self._readers(fcntl.LOCK_SH)

    @contextmanager
    def _readers(self, mode: int) -> Iterator[None]:
        self.folder.mkdir(exist_ok=True)
        descriptor = os.open(self.folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, mode)
            yield
        finally:
            os.close(descriptor)
