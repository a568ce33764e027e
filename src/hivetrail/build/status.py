"""`hivetrail status`: what a site holds. It needs no engine, and never waits for a run."""

import json
import time
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from hivetrail.build import warehouse
from hivetrail.build.discovery import last_settings, new_candidates
from hivetrail.cli.output import table_text
from hivetrail.ingest.recovery import read_catalog
from hivetrail.settings.file import read_given
from hivetrail.settings.sources import read_sources
from hivetrail.site.catalog import Catalog
from hivetrail.site.folder import FORMAT_VERSION, Site
from hivetrail.terminal import counted

SHOWN_LOGS = 30


def read_status(site: Site) -> dict[str, Any]:
    site.check()
    with read_catalog(site) as catalog:
        engine = catalog.fact("engine") or "duckdb"
        contents = json.loads(catalog.fact("contents") or "{}")
        newest = contents.get("newest_request")
        logs = catalog.logs()
        return {
            "site": str(site.root),
            "format_version": FORMAT_VERSION,
            "engine": engine,
            "is_complete": warehouse.built_from(catalog, site, engine) is not None,
            "lines": catalog.line_count() + contents.get("lines_in_place", 0),
            "logs": [asdict(log) for log in logs],
            "days": contents.get("days", []),
            "newest_request": newest
            and f"{datetime.fromtimestamp(newest, UTC):%Y-%m-%dT%H:%M:%SZ}",
            "age_seconds": newest and max(int(time.time()) - newest, 0),
            "outcomes": contents.get("outcomes", {}),
            "rejects": contents.get("rejects", []),
            "candidates": _candidates(site, catalog),
        }


def _candidates(site: Site, catalog: Catalog) -> dict[str, list[str]]:
    settings = last_settings(site, catalog, read_given(site))
    try:
        return new_candidates(catalog, settings, read_sources(site.root / "sources.csv"))
    except FileNotFoundError:  # a run has just replaced the latest file
        return {}


def describe_days(days: list[str]) -> str:
    return days[0] if len(days) == 1 else f"{days[0]} to {days[-1]} ({len(days):,} days with lines)"


def describe_outcomes(outcomes: dict[str, int]) -> str:
    rows = [*outcomes.items(), ("total", sum(outcomes.values()))]
    return table_text(["Where the lines went", "lines"], rows, 70)


def describe(status: dict[str, Any]) -> str:
    logs = status["logs"]
    parts = [f"{status['site']}: {counted(status['lines'], 'line')}, engine {status['engine']}"]
    if not status["is_complete"]:
        parts.append("The tables are incomplete: a run is under way, or `hivetrail run` is needed.")
    elif status["days"]:
        parts[0] += f"\n{describe_days(status['days'])}"
    if logs:
        rows = [(log["id"], log["name"], log["lines"], log["loaded_at"]) for log in logs]
        parts.append(table_text(["log", "name", "lines", "last added to"], rows[-SHOWN_LOGS:], 200))
    if len(logs) > SHOWN_LOGS:
        parts[-1] += f"\nand {len(logs) - SHOWN_LOGS:,} earlier ones, which --format json lists"
    if status["is_complete"]:
        parts.append(describe_outcomes(status["outcomes"]))
        parts += map(_describe_rejects, status["rejects"])
        parts += [
            f"The latest lines suggest adding to {name} in hivetrail.yml: {', '.join(values)}"
            for name, values in status["candidates"].items()
        ]
    return "\n\n".join(parts)


def _describe_rejects(entry: dict[str, Any]) -> str:
    examples = (
        f"\n  {one['source_file']}:{one['line_number']}: {one['raw_line'][:200]}"
        for one in entry["examples"]
    )
    return f"Rejected as {entry['reason']}: {counted(entry['lines'], 'line')}" + "".join(examples)
