"""Applies keep_personal_days to the stored lines, going by the tables that were just built."""

from datetime import date, datetime, time, timedelta
from pathlib import PurePosixPath

from hivetrail_parser.batch import Parser
from hivetrail_parser.clock import find_zone
from hivetrail_parser.options import Options

from hivetrail.build.contents import last_real_day
from hivetrail.engines.interface import Engine
from hivetrail.ingest.expired_rows import ExpiredRows, address_key, is_unlinked
from hivetrail.ingest.removal import Removal, rewrite_chunk
from hivetrail.ingest.store import ChunkStore, Content
from hivetrail.project import digest
from hivetrail.settings.schema import Settings
from hivetrail.site.catalog import Catalog
from hivetrail.terminal import progress, say

_LINES_BY_DAY = """
    select dt, sum(line_count) from load_files where outcome = 'request' group by dt
"""
_SEEN_SINCE = (
    "select distinct client_id, account_id, ip from ods_requests where epoch_ms >= {before}"
)
_STILL_LINKED = """
    select distinct source_file, dt, is_expired, client_id, account_id, ip from ods_requests
    where epoch_ms < {before}
        and (client_id not like 'x%' or account_id not like 'x%' or ip not like '#x%')
"""


def expire(
    engine: Engine, catalog: Catalog, store: ChunkStore, settings: Settings, options: Options
) -> bool:
    """Returns whether any stored line has changed."""
    notes, parser_digest = catalog.privacy, digest([repr(options)])
    if notes.get("parser", parser_digest) != parser_digest:
        say("A changed rule for reading lines cannot reach expired days, which keep their rows.")
        with catalog.transaction():
            catalog.record("privacy", notes | {"parser": parser_digest})
    lines = {date.fromisoformat(dt): n for dt, n in engine.query(_LINES_BY_DAY).rows}
    if not (settings.keep_personal_days and lines):
        return False
    first_kept = last_real_day(lines, date.today()) - timedelta(settings.keep_personal_days)
    midnight = datetime.combine(first_kept, time(), find_zone(settings.timezone))
    before = max(int(midnight.timestamp()) * 1000, notes.get("expired_before", 0))

    seen_since: set[str] = set()
    for row in engine.query(_SEEN_SINCE.format(before=before)).rows:
        seen_since.update(_keys(*row))
    due, new_days = set(), set()
    for source_file, dt, is_expired, *ids in engine.query(_STILL_LINKED.format(before=before)).rows:
        new_days.update([] if is_expired else [dt])
        if not is_expired or any(not (k in seen_since or is_unlinked(k)) for k in _keys(*ids)):
            due.add((source_file, dt))
    if not due:
        return False

    notes |= {"expired_before": before, "parser": parser_digest}
    removal = Removal(options, notes)
    rows = ExpiredRows(Parser(options), before, seen_since, _patterns(settings))

    def change(content: Content) -> bytes:
        preface = content.preface
        return removal.applied(content.block, preface.header, preface.first_line, rows.of(content))

    ledger = engine.query("select raw_file, source_file, dt from load_files").rows
    names = {PurePosixPath(raw_file).name for raw_file, *day in ledger if tuple(day) in due}
    files = _chunks_named(catalog, store, names)
    with progress("Letting personal data expire", len(files)) as advance, catalog.transaction():
        for file in files:
            rewrite_chunk(catalog, store, file, change)
            advance(1)
        catalog.record("privacy", notes)
        catalog.set_facts(has_removed="yes")
    catalog.sweep()
    if new_days:
        say(f"Personal data from {min(new_days)} to {max(new_days)} has expired.")
    return True


def _keys(client_id: str, account_id: str | None, ip: str | None) -> list[str]:
    return [key for key in (client_id, account_id, ip and address_key(ip)) if key]


def _chunks_named(catalog: Catalog, store: ChunkStore, names: set[str]) -> list[str]:
    """A cluster that is sent rows knows no chunk by its name, and then all are looked at."""
    chunks = [chunk for chunk in catalog.chunks() if chunk.file not in store.damaged]
    is_known = names <= {PurePosixPath(chunk.file).name for chunk in chunks}
    return [
        chunk.file
        for chunk in chunks
        if not is_known or chunk.is_open_ended or PurePosixPath(chunk.file).name in names
    ]


def _patterns(settings: Settings) -> list[str]:
    lists = [goal.match for goal in settings.goals.values()]
    lists += [group.pages for group in settings.page_groups.values()]
    lists += [step for steps in settings.funnels.values() for step in steps]
    return [pattern for patterns in lists for pattern in patterns]
