"""Compares load_files, the warehouse's ledger of raw files, with the files that the site has."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from hivetrail_parser.chunks import SUFFIX

from hivetrail.engines.interface import DbtTarget, Engine, LogFile
from hivetrail.errors import HivetrailError
from hivetrail.site.catalog import Catalog

_CURE = "`hivetrail run --full-refresh` builds the tables afresh"


def _listed(target: DbtTarget) -> dict[str, int | None]:
    """The number of lines in each file of the build, if known, by the ledger's name for it."""
    return {
        "/" + location.split("/", 3)[3] if urlsplit(location).scheme else location: lines
        for location, (_, lines) in target.vars["raw_files"].items()
    }


def files_to_withdraw(
    engine: Engine, target: DbtTarget, catalog: Catalog, in_place: Sequence[LogFile]
) -> list[str]:
    """The ledger's files that have been unloaded or replaced.

    The rows of a file that is merely gone stay: a damaged chunk, or a log that was read in place.
    """
    if "load_files" not in engine.table_names():
        return []
    listed = _listed(target)
    damaged = tuple(chunk.file for chunk in catalog.chunks(only_damaged=True))
    still_here = {log.name for log in catalog.logs()} | {log.name for log in in_place}
    ledger = set(engine.query("select raw_file, source_file from load_files").rows)
    return sorted(
        raw_file
        for raw_file, source_file in ledger
        if raw_file not in listed
        and not raw_file.endswith(damaged)
        and (raw_file.endswith(SUFFIX) or source_file in still_here)
    )


def check_lines(engine: Engine, target: DbtTarget) -> None:
    """Every line that was loaded has one outcome."""
    listed = _listed(target)
    ledger = list(engine.query("select raw_file, line_count from load_files").rows)
    if not listed.keys() <= {name for name, _ in ledger}:
        raise HivetrailError(f"Some files are missing from load_files; {_CURE}.")
    # The build has counted the other files' lines before and after parsing them.
    loaded = sum(filter(None, listed.values()))
    loaded += sum(count for name, count in ledger if listed.get(name) is None)
    accounted = sum(n for (n,) in engine.query("select line_count from mart_line_audit").rows)
    if accounted != loaded:
        raise HivetrailError(
            f"The site holds {loaded:,} lines but the tables account for {accounted:,}; {_CURE}."
        )
