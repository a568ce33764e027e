"""Known referrers: our seed, with a site's sources.csv laid over it."""

import csv
import re
from pathlib import Path

from hivetrail import project
from hivetrail.errors import HivetrailError
from hivetrail.settings.sheets import read_sheet

COLUMNS = ("host", "source", "channel", "keyword_parameters", "legacy_charset")
CHANNELS = ("ai", "email", "search", "social", "referral", "paid_search", "display", "internal")


def read_sources(path: Path) -> list[list[str | None]]:
    """Rows for the referrer_sources seed."""
    with (project.ROOT / "seeds" / "referrer_sources.csv").open(encoding="utf-8") as file:
        rows = {row["host"]: row for row in csv.DictReader(file)}
    own = read_sheet(path, dict.fromkeys(COLUMNS, ()), COLUMNS[:3]) if path.exists() else []
    for line, row in own:
        row |= {name: row.get(name, "").lower() for name in COLUMNS[:3]}
        if problem := _problem(row):
            raise HivetrailError(f"Line {line} of {path} {problem}.")
        rows[row["host"]] = row
    return [[row.get(name) or None for name in COLUMNS] for row in rows.values()]


def _problem(row: dict[str, str]) -> str | None:
    if not re.fullmatch(r"[\w-]+(?:\.[\w-]+)*(?:\.\*)?", row["host"]):
        return "needs a host such as search.example.net, without http:// or a path"
    if not row["source"]:
        return "needs a name for the source"
    if row["channel"] not in CHANNELS:
        return f"needs one of these channels: {', '.join(CHANNELS)}"
    try:
        for charset in row.get("legacy_charset", "").split():
            "a".encode(charset)
    except LookupError:
        return "names an unknown character set; use one such as gb18030"
    return None
