"""`hivetrail status`: what a site holds. It needs no engine, but for plain dbt's tables."""

import json
import time
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from hivetrail.build.contents import read_contents
from hivetrail.build.discovery import last_settings, new_candidates
from hivetrail.build.freshness import Freshness, last_engine
from hivetrail.build.plain_dbt import plain_warehouse
from hivetrail.ingest.inputs.streams import Damaged
from hivetrail.ingest.store.damage import describe_damage
from hivetrail.ingest.store.recovery import read_catalog
from hivetrail.settings.file import read_given
from hivetrail.settings.sources import read_sources
from hivetrail.site.catalog import Catalog
from hivetrail.site.folder import FORMAT_VERSION, Site
from hivetrail.site.records import Log

_RAW_FILES = "select raw_file, sum(line_count), max(file_bytes) from load_files group by raw_file"


def read_status(site: Site, *, may_connect: bool) -> dict[str, Any]:
    with plain_warehouse(site, None) as plain:
        if plain:
            engine, built = plain
            files = enumerate(sorted(engine.query(_RAW_FILES).rows), 1)
            logs = [Log(number, name, "", lines, size) for number, (name, lines, size) in files]
            return _status(site, "hive", built.is_whole, built.contents(), logs)
    with read_catalog(site) as catalog:
        name, contents = last_engine(catalog), read_contents(catalog)
        build = Freshness(site, catalog, name).intact_build(may_connect=may_connect)
        return _status(site, name, build is not None, contents, catalog.logs()) | {
            "damage": describe_damage(catalog),
            "lines": catalog.line_count() + contents.get("lines_in_place", 0),
            "suggested_goals": json.loads(catalog.fact("suggested_goals") or "[]"),
            "candidates": _candidates(site, catalog),
        }


def _status(
    site: Site, engine: str, is_complete: bool, contents: dict[str, Any], logs: list[Log]
) -> dict[str, Any]:
    newest = contents.get("newest_request")
    return {
        "site": str(site.root),
        "format_version": FORMAT_VERSION,
        "engine": engine,
        "is_complete": is_complete,
        "damage": [],
        "lines": sum(log.lines for log in logs),
        "logs": [asdict(log) for log in logs],
        "days": contents.get("days", []),
        "newest_request": newest and f"{datetime.fromtimestamp(newest, UTC):%Y-%m-%dT%H:%M:%SZ}",
        "age_seconds": newest and max(int(time.time()) - newest, 0),
        "outcomes": contents.get("outcomes", {}),
        "rejects": contents.get("rejects", []),
        "suggested_goals": [],
        "candidates": {},
    }


def _candidates(site: Site, catalog: Catalog) -> dict[str, list[str]]:
    settings = last_settings(site, catalog, read_given(site))
    try:
        return new_candidates(catalog, settings, read_sources(site.sources_file))
    except (FileNotFoundError, Damaged):  # a run has just replaced the file, or will name it
        return {}
