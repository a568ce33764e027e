"""The site's record of what it holds: logs, their chunks, and the files that they came from."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any

from ..errors import HivetrailError
from ..site import Site

_SCHEMA = """
create table if not exists logs (
    id integer primary key autoincrement, name text unique, head blob, loaded_at text
);
create table if not exists chunks (
    log_id integer references logs on delete cascade, start integer, size integer, digest text,
    first_line integer, lines integer, is_open_ended integer, header text, last_line text,
    file text, file_size integer, primary key (log_id, start)
);
create table if not exists sightings (
    path blob primary key, inode text, size integer, modified integer, changed integer,
    ends text, log_id integer references logs on delete cascade
);
create index if not exists sightings_by_inode on sightings (inode);
create table if not exists facts (name text primary key, content text);
"""


@dataclass(frozen=True)
class Chunk:
    """Consecutive bytes of a log, stored as one immutable file."""

    log_id: int
    start: int
    size: int
    digest: str
    first_line: int
    lines: int
    is_open_ended: bool  # it is a last line with no line end
    header: str | None  # in force after it
    last_line: str
    file: str  # under the site's raw folder
    file_size: int


@dataclass(frozen=True)
class Sighting:
    """A file as it was when it was last found to hold nothing but a stored log's lines."""

    path: bytes
    inode: str
    size: int
    modified: int
    changed: int
    ends: str  # digest of its first and last bytes
    log_id: int


@dataclass(frozen=True)
class Log:
    id: int
    name: str
    loaded_at: str
    lines: int
    size: int


@dataclass(frozen=True)
class StoredFile:
    path: Path
    size: int
    lines: int

    @property
    def name(self) -> str:
        return str(self.path)

    def open(self) -> IO[bytes]:
        return self.path.open("rb")


class Catalog:
    def __init__(self, site: Site, connection: sqlite3.Connection) -> None:
        self._site = site
        self._db = connection

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """These nest. The outermost one commits."""
        is_outermost = not self._db.in_transaction
        self._db.execute("savepoint change")
        try:
            yield
        except BaseException:
            if is_outermost:
                self._db.rollback()
            elif self._db.in_transaction:  # a full disk has rolled it back already
                self._db.execute("rollback to change")
                self._db.execute("release change")
            raise
        self._db.execute("release change")

    def fact(self, name: str) -> str | None:
        row = self._db.execute("select content from facts where name = ?", [name]).fetchone()
        return row[0] if row else None

    def set_facts(self, **facts: str | None) -> None:
        changed = [(name, value) for name, value in facts.items() if self.fact(name) != value]
        with self.transaction():
            self._db.executemany("replace into facts values (?, ?)", changed)

    def logs(self) -> list[Log]:
        rows = self._db.execute(
            "select id, name, loaded_at, sum(lines), sum(size) from logs"
            " join chunks on log_id = id group by id order by id"
        )
        return [Log(*row) for row in rows]

    def line_count(self) -> int:
        return int(self._db.execute("select total(lines) from chunks").fetchone()[0])

    def logs_starting_like(self, head: bytes) -> list[int]:
        rows = self._db.execute(
            "select id from logs where substr(head, 1, :n) = substr(:head, 1, length(head))",
            {"head": head, "n": len(head)},
        )
        return [row[0] for row in rows]

    def add_log(self, name: str) -> int:
        (taken,) = self._db.execute("select count(*) from logs where name = ?", [name]).fetchone()
        cursor = self._db.execute("insert into logs (name) values (?)", [None if taken else name])
        assert cursor.lastrowid is not None
        if taken:
            self._db.execute("update logs set name = ? || '#' || id where name is null", [name])
        return cursor.lastrowid

    def name_of(self, log_id: int) -> str:
        return str(self._db.execute("select name from logs where id = ?", [log_id]).fetchone()[0])

    def touch_log(self, log_id: int, head: bytes) -> None:
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._db.execute(
            "update logs set head = ?, loaded_at = ? where id = ?", [head, now, log_id]
        )

    def remove_log(self, log_id: int) -> None:
        self._db.execute("delete from logs where id = ?", [log_id])

    def chunks(self, log_id: int) -> list[Chunk]:
        rows = self._db.execute("select * from chunks where log_id = ? order by start", [log_id])
        return [Chunk(*row) for row in rows]

    def add_chunk(self, chunk: Chunk) -> None:
        """A chunk takes the place of an open-ended one that started at the same byte."""
        self._replace("chunks", chunk)

    def raw_files(self) -> list[StoredFile]:
        rows = self._db.execute("select file, file_size, lines from chunks order by log_id, start")
        return [StoredFile(self._site.raw / file, size, lines) for file, size, lines in rows]

    def latest_files(self) -> list[StoredFile]:
        """Those of the latest run that loaded any."""
        files = self.raw_files()
        folder = max((file.path.parent for file in files), default=None)
        return [file for file in files if file.path.parent == folder]

    def sightings(self, inode: str) -> list[Sighting]:
        rows = self._db.execute("select * from sightings where inode = ?", [inode])
        return [Sighting(*row) for row in rows]

    def sighted_at(self, path: bytes) -> int | None:
        row = self._db.execute("select log_id from sightings where path = ?", [path]).fetchone()
        return row[0] if row else None

    def add_sighting(self, sighting: Sighting) -> None:
        if sighting not in self.sightings(sighting.inode):
            self._replace("sightings", sighting)

    def _replace(self, table: str, row: Any) -> None:
        values = astuple(row)
        self._db.execute(f"replace into {table} values ({', '.join('?' * len(values))})", values)

    def sweep(self) -> None:
        """Deletes raw files that no log holds: withdrawn, or left by a run that did not finish."""
        wanted = {file.path for file in self.raw_files()}
        for folder in self._site.raw.glob("*/"):
            for path in set(folder.iterdir()) - wanted:
                path.unlink()
            if not any(folder.iterdir()):
                folder.rmdir()


@contextmanager
def open_catalog(site: Site) -> Iterator[Catalog]:
    if not site.catalog_file.exists() and any(site.raw.glob("*/*")):
        raise HivetrailError(f"{site.catalog_file} is missing; restore it from a backup.")
    connection = sqlite3.connect(site.catalog_file, isolation_level=None, timeout=60)
    try:
        connection.executescript(f"pragma foreign_keys = on; {_SCHEMA}")
        yield Catalog(site, connection)
    except sqlite3.DatabaseError as error:
        raise HivetrailError(
            f"{site.catalog_file} could not be used ({error}); free some disk space or restore it "
            "from a backup, and run again."
        ) from None
    finally:
        connection.close()
