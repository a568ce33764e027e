"""The site's SQLite catalog: an index of the journal, and facts that can be worked out again."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from hivetrail.site.journal import Entry, Event, Journal, folder_name
from hivetrail.site.privacy_copy import write_copy
from hivetrail.site.records import Chunk, FileState, Holding, Log, Span, StoredFile, cut_spans

VERSION = 2
SCHEMA = f"""
create table logs (id integer primary key autoincrement, name text unique, path blob, loaded_at);
create index logs_by_path on logs (path);
create table chunks (
    id integer primary key autoincrement, file text unique, log_id, lines, size, file_size, digest,
    first_hash, is_open_ended, checked_state text, is_damaged default false, earliest, latest
);
create index chunks_by_time on chunks (latest) where latest is not null;
create table spans (
    log_id integer references logs on delete cascade, position integer, file text, first, lines,
    primary key (log_id, position)
) without rowid;
create index spans_by_file on spans (file);
create table marks (
    hash integer, chunk_id integer, line integer, is_edge, primary key (hash, chunk_id, line)
) without rowid;
create index edge_marks on marks (hash) where is_edge;
create table sightings (
    path blob primary key, inode text, size, modified, changed, ends,
    log_id integer references logs on delete cascade, lines, resume_position
);
create index sightings_by_inode on sightings (inode);
create index sightings_by_log on sightings (log_id);
create table withdrawn (file text primary key);
create table unsaved_events (event text);
create table facts (name text primary key, content text);
pragma user_version = {VERSION};
"""
_CHUNK = ", ".join(Chunk._fields)


class Catalog:
    def __init__(self, raw: Path, connection: sqlite3.Connection) -> None:
        self.raw = raw
        self.db = connection
        self.journal = Journal(raw)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """These nest. The outermost one commits, first to the journal and then to the catalog."""
        is_outermost = not self.db.in_transaction
        self.db.execute("savepoint change")
        try:
            yield
            if is_outermost:
                self._save_events()
        except BaseException:
            if is_outermost:
                self.db.rollback()
            elif self.db.in_transaction:  # a full disk has rolled it back already
                self.db.execute("rollback to change")
                self.db.execute("release change")
            raise
        self.db.execute("release change")

    def _one(self, query: str, *values: Any) -> Any:
        row = self.db.execute(query, values).fetchone()
        return row[0] if row else None

    def fact(self, name: str) -> str | None:
        content: str | None = self._one("select content from facts where name = ?", name)
        return content

    def set_facts(self, **facts: str | None) -> None:
        changed = [(name, value) for name, value in facts.items() if self.fact(name) != value]
        with self.transaction():
            self.db.executemany("replace into facts values (?, ?)", changed)

    # The journal.

    @property
    def state(self) -> str:
        """Changes whenever lines or logs come or go."""
        return self.fact("state") or "0"

    @property
    def entry_number(self) -> int:
        return int(self.state.split()[0])

    @property
    def draft_folder(self) -> str:
        """The name that the journal's draft will have."""
        return folder_name(self.entry_number + 1)

    @property
    def has_unsaved_events(self) -> bool:
        return bool(self._one("select 1 from unsaved_events"))

    def path_of(self, file: str) -> Path:
        folder, _, name = file.partition("/")
        return self.journal.draft / name if folder == self.draft_folder else self.raw / file

    def record(self, *event: Any) -> None:
        self.db.execute("insert into unsaved_events values (?)", [json.dumps(event)])
        self._apply(list(event))

    def replay(self, entry: Entry) -> None:
        for event in entry.events:
            self._apply(event)
        self.set_facts(state=entry.state)

    def _apply(self, event: Event) -> None:
        getattr(self, f"_on_{event[0]}")(*event[1:])

    def _save_events(self) -> None:
        rows = self.db.execute("select event from unsaved_events order by rowid")
        if events := [json.loads(event) for (event,) in rows]:
            # A file that was refused half way has left chunks that no log holds.
            for path in self.journal.draft.glob("*"):
                if self.chunk(f"{self.draft_folder}/{path.name}") is None:
                    path.unlink()
            entry = self.journal.commit(self.entry_number + 1, events)
            self.db.execute("delete from unsaved_events")
            self.set_facts(state=entry.state)

    def as_events(self) -> list[Event]:
        """Events that describe all that the site holds, for an entry that replaces earlier ones."""
        events: list[Event] = [["reset"], *(["chunk", *chunk] for chunk in self.chunks())]
        events.append(["privacy", self.privacy])
        for log in self.logs():
            path = self.path_of_log(log.id)
            events.append(["log", log.id, log.name, path and os.fsdecode(path), log.loaded_at])
            events.append(["spans", log.id, 0, self.spans(log.id, 0, log.lines)])
        return events

    def _on_reset(self) -> None:
        for table in ("logs", "chunks", "marks"):
            self.db.execute(f"delete from {table}")

    def _on_chunk(self, *fields: Any) -> None:
        chunk = Chunk(*fields)
        added = self.db.execute(f"insert into chunks ({_CHUNK}) values (?,?,?,?,?,?,?,?)", chunk)
        self.db.execute(
            "insert into marks values (?, ?, 0, true)", [chunk.first_hash, added.lastrowid]
        )
        self.db.execute("delete from withdrawn where file = ?", [chunk.file])

    def _on_withdraw(self, file: str) -> None:
        self.db.execute("delete from chunks where file = ?", [file])
        self.db.execute("replace into withdrawn values (?)", [file])

    def _on_log(self, log_id: int, name: str, path: str | None, loaded_at: str) -> None:
        self.db.execute(
            "insert into logs values (?, ?, ?, ?) on conflict (id)"
            " do update set path = excluded.path, loaded_at = excluded.loaded_at",
            [log_id, name, path and os.fsencode(path), loaded_at],
        )

    def _on_privacy(self, notes: dict[str, Any]) -> None:
        self.db.execute("replace into facts values ('privacy', ?)", [json.dumps(notes)])

    @property
    def privacy(self) -> dict[str, Any]:
        """What has been erased and what has expired: see hivetrail.ingest.store.removal."""
        return dict(json.loads(self.fact("privacy") or "{}"))

    def _on_unload(self, log_id: int) -> None:
        self.db.execute("delete from logs where id = ?", [log_id])

    def _on_spans(self, log_id: int, position: int, given: list[Any]) -> None:
        """The spans take the place of as many lines of the log, or go at its end."""
        spans = [Span(*span) for span in given]
        end = position + sum(span.lines for span in spans)
        if old := self._holdings(log_id, position, end):
            start, before = old[0].position, [held.span for held in old]
            after = cut_spans(before, end - start, old[-1].position + old[-1].span.lines - start)
            spans = [*cut_spans(before, 0, position - start), *spans, *after]
            self.db.execute(
                "delete from spans where log_id = ? and position between ? and ?",
                [log_id, start, old[-1].position],
            )
            position = start
        for span in spans:
            self.db.execute("insert into spans values (?, ?, ?, ?, ?)", [log_id, position, *span])
            position += span.lines

    def sweep(self) -> None:
        """Deletes only what is known to be unwanted: the draft, and chunks that were withdrawn."""
        self.journal.discard_draft()
        write_copy(self.raw, self.privacy)  # before the lines go, whose removal it records
        if files := [file for (file,) in self.db.execute("select file from withdrawn")]:
            for file in files:
                (self.raw / file).unlink(missing_ok=True)
            with self.transaction():
                self.db.execute("delete from marks where chunk_id not in (select id from chunks)")
                self.db.execute("delete from withdrawn")

    # Logs.

    def logs(self) -> list[Log]:
        rows = self.db.execute(
            "select logs.id, name, loaded_at, sum(spans.lines),"
            " sum(chunks.size * spans.lines / chunks.lines)"
            " from logs join spans on spans.log_id = logs.id join chunks using (file)"
            " group by logs.id order by logs.id"
        )
        return [Log(*row) for row in rows]

    def add_log(self, name: str, path: Path | None) -> int:
        log_id = int(self._one("select seq from sqlite_sequence where name = 'logs'") or 0) + 1
        taken = "select 1 from logs where name = ? or name between ? and ?"
        if self._one(taken, name, f"{name}#", f"{name}$"):
            name = f"{name}#{log_id}"
        self.record("log", log_id, name, path and str(path), _now())
        return log_id

    def touch_log(self, log_id: int, path: Path | None) -> None:
        self.record("log", log_id, self.name_of(log_id), path and str(path), _now())

    def name_of(self, log_id: int) -> str:
        return str(self._one("select name from logs where id = ?", log_id))

    def path_of_log(self, log_id: int) -> bytes | None:
        """Where it was last added to from. None is standard input."""
        path: bytes | None = self._one("select path from logs where id = ?", log_id)
        return path

    def latest_log_at(self, path: bytes | None) -> int | None:
        log_id: int | None = self._one("select max(id) from logs where path is ?", path)
        return log_id

    def length_of(self, log_id: int) -> int:
        query = "select position + lines from spans where log_id = ? order by position desc limit 1"
        return int(self._one(query, log_id) or 0)

    def _holdings(self, log_id: int, start: int, end: int) -> list[Holding]:
        rows = self.db.execute(
            "select * from spans where log_id = :log and position + lines > :start"
            " and position < :end and position >= coalesce("
            "  (select max(position) from spans where log_id = :log and position <= :start), 0)"
            " order by position",
            {"log": log_id, "start": start, "end": end},
        )
        return [Holding(row[0], row[1], Span(*row[2:])) for row in rows]

    def spans(self, log_id: int, start: int, end: int) -> list[Span]:
        held = self._holdings(log_id, start, end)
        offset = held[0].position if held else 0
        return cut_spans((holding.span for holding in held), start - offset, end - offset)

    def holders(self, file: str) -> list[Holding]:
        rows = self.db.execute("select * from spans where file = ? order by 1, 2", [file])
        return [Holding(row[0], row[1], Span(*row[2:])) for row in rows]

    # Chunks.

    def chunk(self, file: str) -> Chunk | None:
        row = self.db.execute(f"select {_CHUNK} from chunks where file = ?", [file]).fetchone()
        return Chunk(*row) if row else None

    def chunks(self, *, only_damaged: bool = False) -> list[Chunk]:
        query = f"select {_CHUNK} from chunks where is_damaged or not ? order by id"
        return [Chunk(*row) for row in self.db.execute(query, [only_damaged])]

    def line_count(self) -> int:
        return int(self._one("select total(lines) from chunks"))

    def raw_files(self) -> list[StoredFile]:
        """The chunks that can be read."""
        query = "select file, file_size, lines from chunks where not is_damaged order by id"
        return [StoredFile(self.raw / file, *facts) for file, *facts in self.db.execute(query)]

    def latest_files(self) -> list[StoredFile]:
        """Those of the latest run that loaded any."""
        files = self.raw_files()
        folder = max((file.path.parent for file in files), default=None)
        return [file for file in files if file.path.parent == folder]

    # The state of each loaded file. The table is called sightings.

    def file_states(self, inode: str) -> list[FileState]:
        rows = self.db.execute("select * from sightings where inode = ?", [inode])
        return [FileState(*row) for row in rows]

    def file_state_at(self, path: bytes) -> FileState | None:
        row = self.db.execute("select * from sightings where path = ?", [path]).fetchone()
        return FileState(*row) if row else None

    def add_file_state(self, state: FileState) -> None:
        if state != self.file_state_at(state.path):
            self.db.execute("replace into sightings values (?,?,?,?,?,?,?,?,?)", state)


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
