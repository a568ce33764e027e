"""Opens a site's catalog, and first mends it if it does not agree with the raw folder."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from hivetrail_parser.chunks import ERASED, SUFFIX

from hivetrail.errors import HivetrailError
from hivetrail.ingest.inputs.streams import Damaged
from hivetrail.ingest.store.chunks import Content, describe_chunk
from hivetrail.ingest.store.line_hashes import hash_lines
from hivetrail.site.catalog import SCHEMA, VERSION, Catalog
from hivetrail.site.folder import Site
from hivetrail.site.journal import Entry, Journal
from hivetrail.site.privacy_copy import read_copy
from hivetrail.site.records import Chunk, Span
from hivetrail.terminal import say

FORMAT_1_RELEASE = "0.1.0"


@contextmanager
def open_catalog(site: Site) -> Iterator[Catalog]:
    """For a command that holds the site."""
    try:
        if not _is_current(site):
            _mend(site)
        with closing(_connect(site.catalog_file)) as connection:
            yield Catalog(site.raw, connection)
    except sqlite3.DatabaseError as error:
        raise HivetrailError(
            f"{site.catalog_file} could not be used ({error}); free some disk space, or delete the "
            "file to have it made afresh, and run again."
        ) from None


@contextmanager
def read_catalog(site: Site) -> Iterator[Catalog]:
    """For a command that only reads, and does not wait for one that writes."""
    site.check()
    if not _is_current(site):
        # A run that holds the site has just written an entry, or is mending the catalog itself.
        with suppress(BlockingIOError), site.held("status", wait=_state(site) is None):
            if not _is_current(site):
                _mend(site)
    with closing(_connect(site.catalog_file)) as connection:
        yield Catalog(site.raw, connection)


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None, timeout=60)
    # A load that spilled its changes to the file would lock readers out until it ended.
    connection.executescript(
        "pragma foreign_keys = on; pragma secure_delete = on; pragma cache_spill = off"
    )
    return connection


def _state(site: Site) -> str | None:
    """The journal's entry that the catalog has reached, or None if it cannot be used."""
    if not site.catalog_file.exists():
        return None
    try:
        with closing(_connect(site.catalog_file)) as db:
            checks = [db.execute(f"pragma {n}").fetchone() for n in ("user_version", "quick_check")]
            return Catalog(site.raw, db).state if checks == [(VERSION,), ("ok",)] else None
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname != "SQLITE_ERROR":  # busy or out of space, and not damaged
            raise
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        pass
    return None


def _is_current(site: Site) -> bool:
    journal = Journal(site.raw)
    numbers = journal.numbers()
    latest = journal.read(numbers[-1]) if numbers else None
    expected = (latest.state if latest else "unreadable") if numbers else "0"
    return _state(site) == expected and not site.is_older_format


def _mend(site: Site) -> None:
    is_older = site.is_older_format
    site.write_format()  # from here on, an older hivetrail leaves the site alone
    journal, state = Journal(site.raw), _state(site)
    journal.discard_draft()
    numbers = journal.numbers()
    reached = int(state.split()[0]) if state else 0
    entry = journal.read(reached)
    later = [journal.read(n) for n in range(reached + 1, max(numbers, default=0) + 1)]
    if state and (not reached or (entry and entry.state == state)) and all(later):
        with closing(_connect(site.catalog_file)) as db:
            _replay(Catalog(site.raw, db), later)
    elif state and entry is None and not later:
        # It is the raw folder that has lost something. Its missing chunks will be named.
        with closing(_connect(site.catalog_file)) as db:
            catalog = Catalog(site.raw, db)
            _replay(catalog, [journal.commit(reached + 1, catalog.as_events())])
    else:
        _make_afresh(site, journal, numbers, is_older)


def _replay(catalog: Catalog, entries: list[Entry | None]) -> None:
    with catalog.transaction():
        for entry in filter(None, entries):
            catalog.replay(entry)


def _make_afresh(site: Site, journal: Journal, numbers: list[int], is_older: bool) -> None:
    entries: list[Entry | None] = []
    for number in range(max(numbers, default=0), 0, -1):
        entries.insert(0, entry := journal.read(number))
        if entry is None or entry.events[0] == ["reset"]:
            break
    draft = site.catalog_file.with_name(".catalog.sqlite")
    draft.unlink(missing_ok=True)
    with closing(_connect(draft)) as db:
        db.executescript(SCHEMA)
        catalog = Catalog(site.raw, db)
        facts, logs = _salvage(site.catalog_file)
        catalog.set_facts(**facts | ({"version": FORMAT_1_RELEASE} if is_older else {}))
        if all(entries):
            _replay(catalog, entries)
        else:
            catalog.set_facts(state=str(numbers[-1]))
            _adopt_chunks(catalog, logs, _last_privacy(site, journal, numbers))
    site.catalog_file.with_name("catalog.sqlite-journal").unlink(missing_ok=True)
    draft.replace(site.catalog_file)
    if is_older:
        say(
            f"The site in {site.root} was migrated from format 1 to format 2, which hivetrail "
            f"{FORMAT_1_RELEASE} cannot open. Its lines are unchanged. Its tables will be built "
            "again by newer rules, so figures may move; CHANGELOG.md says which."
        )
    elif numbers:
        say(f"{site.catalog_file} was missing, damaged or out of date, and is made afresh.")


def _salvage(path: Path) -> tuple[dict[str, str], dict[str, tuple[int, str]]]:
    """What an old catalog still tells: some facts, and each log's number and time by its name."""
    with ExitStack() as stack, suppress(sqlite3.Error, UnicodeDecodeError):
        db = stack.enter_context(closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)))
        kept = "select * from facts where name in ('engine', 'provisional', 'contents', 'version')"
        logs = db.execute("select name, id, loaded_at from logs").fetchall()
        for (file,) in db.execute("select file from chunks"):
            if not (path.parent / "raw" / file).exists():
                say(f"raw/{file} is missing; load its log again to get its lines back.")
        return dict(db.execute(kept)), {name: (number, at) for name, number, at in logs}
    return {}, {}


class _Privacy(NamedTuple):
    notes: dict[str, Any]
    is_sure: bool  # that no later notes were lost


def _last_privacy(site: Site, journal: Journal, numbers: list[int]) -> _Privacy:
    """What was erased and has expired, by the entries that can still be read or by the copy."""
    is_sure = True
    for number in reversed(numbers):
        entry = journal.read(number)
        if entry is None and (copy := read_copy(site.raw)) is not None:
            return _Privacy(copy, True)
        is_sure = is_sure and entry is not None
        if notes := [
            event[1] for event in (entry.events if entry else []) if event[0] == "privacy"
        ]:
            return _Privacy(notes[-1], is_sure)
    return _Privacy(read_copy(site.raw) or {}, is_sure)


def _adopt_chunks(catalog: Catalog, known: dict[str, tuple[int, str]], privacy: _Privacy) -> None:
    """With no journal, as in format 1, each chunk's preface says where in which log it belongs."""
    logs: dict[str, dict[int, Chunk]] = defaultdict(dict)
    has_erased_lines = False
    for path in sorted(catalog.raw.glob(f"[0-9]*/*{SUFFIX}")):
        try:
            content = Content.read(path)
        except Damaged:
            say(f"{path} is damaged; load its log again to get its lines back.")
            continue
        has_erased_lines |= any(line.startswith(ERASED.encode()) for line in content.lines)
        file, hashes = f"{path.parent.name}/{path.name}", hash_lines(content.block)
        chunk = describe_chunk(file, 0, content.block, hashes, path.stat().st_size)
        # A later chunk at the same line has taken the place of an unfinished one.
        logs[content.preface.source_file][content.preface.first_line] = chunk
    if has_erased_lines and not privacy.is_sure:
        say(
            "The record of whom this site has erased is damaged. Their stored lines stay erased, "
            "but a log that is loaded again could bring them back; run `hivetrail erase` for each "
            "of them again."
        )
    now = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
    unused = max((number for number, _ in known.values()), default=0)
    with catalog.transaction():
        catalog.record("reset")
        catalog.record("privacy", privacy.notes)
        for name, chunks in logs.items():
            for run in _unbroken_runs(chunks):
                is_first = run[0] is chunks.get(1)
                unused += not (is_first and name in known)
                log_id, loaded_at = known[name] if is_first and name in known else (unused, now)
                origin = name.removesuffix(f"#{log_id}") if name.startswith("/") else None
                catalog.record(
                    "log", log_id, name if is_first else f"{name}#{log_id}", origin, loaded_at
                )
                for chunk in run:
                    catalog.record("chunk", *chunk._replace(log_id=log_id))
                catalog.record("spans", log_id, 0, [Span(c.file, 0, c.lines) for c in run])


def _unbroken_runs(chunks: dict[int, Chunk]) -> list[list[Chunk]]:
    """A gap is lines that are lost, or that another log holds. Each side becomes a log."""
    runs: list[list[Chunk]] = []
    next_line = None
    for first_line, chunk in sorted(chunks.items()):
        if first_line != next_line:
            runs.append([])
        runs[-1].append(chunk)
        next_line = first_line + chunk.lines
    return runs
