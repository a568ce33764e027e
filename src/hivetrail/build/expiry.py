"""Puts the rows that a build has expired in place of their stored lines.

macros/load/expiry.sql decides what expires, and what is left of it.
"""

import json
from datetime import date, datetime, time, timedelta
from pathlib import PurePosixPath

from hivetrail_parser.clock import Moment, find_zone
from hivetrail_parser.text import clean

from hivetrail.engines.interface import Engine
from hivetrail.hql.syntax import literal
from hivetrail.ingest.store.chunks import ChunkStore, Content
from hivetrail.ingest.store.removal import Removal, rewrite_chunk
from hivetrail.settings.schema import Settings
from hivetrail.site.catalog import Catalog
from hivetrail.terminal import progress

# A day's rows change when they expire, and again when an id or a page gives way to an alias.
_PROGRESS = """
    select
        dt,
        count(*),
        count(case when client_id like 'x%' then 1 end)
        + count(case when account_id like 'x%' then 1 end)
        + count(case when ip like '#x%' then 1 end),
        count(case when page like '%?(expired)' then 1 end)
    from ods_requests
    where is_expired
    group by dt
"""
_KNOWN_OTHERWISE = {*Moment._fields, "source_file", "line_number"}


def store_expired_rows(
    engine: Engine, catalog: Catalog, store: ChunkStore, settings: Settings
) -> bool:
    """Returns whether any stored line has changed."""
    reached = {dt: counts for dt, *counts in engine.query(_PROGRESS).rows}
    stored = json.loads(catalog.fact("expired_days") or "{}")
    days = sorted(dt for dt, counts in reached.items() if stored.get(dt) != counts)
    if not days:
        return False
    first_kept = date.fromisoformat(max(reached)) + timedelta(1)
    midnight = datetime.combine(first_kept, time(), find_zone(settings.timezone))
    expired_before = max(int(midnight.timestamp()) * 1000, catalog.privacy.get("expired_before", 0))
    notes = catalog.privacy | {"expired_before": expired_before}
    removal = Removal(settings.parser_options([]), notes)

    def change(content: Content) -> bytes:
        return removal.applied_to(content, _expired_rows(engine, content))

    files, has_changed = _chunks_with(days, engine, catalog, store), False
    with progress("Letting personal data expire", len(files)) as advance, catalog.transaction():
        for file in files:
            has_changed |= rewrite_chunk(catalog, store, file, change)
            advance(1)
        catalog.record("privacy", notes)
        catalog.set_facts(has_removed="yes", expired_days=json.dumps(reached))
    catalog.sweep()
    return has_changed


def _chunks_with(days: list[str], engine: Engine, catalog: Catalog, store: ChunkStore) -> list[str]:
    """A cluster that is sent rows knows no chunk by its name, and then all are looked at."""
    ledger = list(engine.query("select raw_file, dt from load_files").rows)
    known = {PurePosixPath(raw_file).name for raw_file, _ in ledger}
    others = known - {PurePosixPath(raw_file).name for raw_file, dt in ledger if dt in days}
    return [
        chunk.file
        for chunk in catalog.chunks()
        if chunk.file not in store.damaged
        and (chunk.is_open_ended or PurePosixPath(chunk.file).name not in others)
    ]


def _expired_rows(engine: Engine, content: Content) -> dict[int, str]:
    """The JSON for each of a chunk's expired requests, by line number."""
    first = content.preface.first_line
    last = first + content.block.removesuffix(b"\n").count(b"\n")
    source_file = literal(clean(content.preface.source_file) or "")
    query = (
        f"select * from ods_requests where is_expired and source_file = {source_file}"
        f" and line_number between {first} and {last}"
    )
    rows = {}
    for row in engine.query(query).records():
        kept = {k: v for k, v in row.items() if v is not None and k not in _KNOWN_OTHERWISE}
        kept["time"] = str(row["epoch_ms"]).zfill(13) if row["has_time"] else row["dt"]
        rows[row["line_number"]] = json.dumps(kept, separators=(",", ":"), sort_keys=True)
    return rows
