"""Takes logs back, and leaves what a load of the others alone would give."""

import os
from pathlib import Path

from hivetrail_parser.chunks import EXPIRED

from hivetrail.errors import HivetrailError
from hivetrail.ingest.inputs.paths import Input
from hivetrail.ingest.loader import Loader
from hivetrail.ingest.store.shared_lines import release
from hivetrail.site.catalog import Catalog
from hivetrail.site.records import Log
from hivetrail.terminal import counted


def unload_logs(
    catalog: Catalog, loader: Loader, names: list[str], *, is_confirmed: bool = False
) -> str:
    """Returns what happened, in sentences."""
    known = {log.id: log for log in catalog.logs()}
    logs = dict.fromkeys(
        log
        for name in names
        for log in _in_archive(known, name) or [_find_log(catalog, loader, known, name)]
    )
    files = {span.file for log in logs for span in catalog.spans(log.id, 0, log.lines)}
    before, expired = catalog.line_count(), _expired_lines(catalog, loader, files)
    stored = {chunk.file for chunk in catalog.chunks()}
    for log in logs:
        catalog.record("unload", log.id)
    sharing = sorted({held.log_id for file in files for held in catalog.holders(file)})
    release(catalog, loader.store, files)
    moved = {chunk.file for chunk in catalog.chunks()} - (stored - files)
    lost = expired - _expired_lines(catalog, loader, moved)
    if lost and not is_confirmed:
        raise HivetrailError(
            f"Nothing was unloaded: {counted(lost, 'line')} would go from days that have expired, "
            "and loading the log again cannot bring those back; add --yes to delete them for good."
        )
    catalog.set_facts(has_unloaded="yes", has_removed="yes")
    gone = counted(before - catalog.line_count(), "line")
    news = f"Unloaded {gone} of {', '.join(log.name for log in logs)}."
    if before - catalog.line_count() < sum(log.lines for log in logs) and sharing:
        others = ", ".join(f"{known[log_id].name} (log {log_id})" for log_id in sharing[:5])
        news += f" The rest stay, because they are also in {others}."
    return news


def _expired_lines(catalog: Catalog, loader: Loader, files: set[str]) -> int:
    """Counts the stored lines that have been replaced by an expired request's row."""
    readable = files - loader.store.damaged if "expired_before" in catalog.privacy else set()
    lines = (line for file in readable for line in loader.store.content(file).lines)
    return sum(line.startswith(EXPIRED.encode()) and b"{" in line for line in lines)


def _in_archive(logs: dict[int, Log], name: str) -> list[Log]:
    given = Input(Path(os.path.abspath(name)))
    inside = [log for log in logs.values() if log.name.startswith(f"{given.name}/")]
    return [] if os.path.isdir(name) else inside


def _find_log(catalog: Catalog, loader: Loader, logs: dict[int, Log], name: str) -> Log:
    """By the file's content if it is still there, since rotation reuses names; else by name."""
    given = Input(Path(os.path.abspath(name)))
    if given.is_file and (log_id := loader.identify(given)):
        return logs[log_id]
    if not given.is_file and name.isdecimal() and int(name) in logs:
        return logs[int(name)]
    state = catalog.file_state_at(os.fsencode(given.path or ""))
    named = [
        log
        for log in logs.values()
        if (state and log.id == state.log_id)
        or {name, given.name} & {log.name, log.name.removesuffix(f"#{log.id}")}
        or name == Path(log.name).name
    ]
    if len(named) == 1:
        return named[0]
    if named:
        numbers = ", ".join(str(log.id) for log in named)
        raise HivetrailError(
            f"Several logs were loaded as {name} ({numbers}); give the number that "
            "`hivetrail status` shows for the one you mean."
        )
    raise HivetrailError(f"{name} is not among the loaded logs; `hivetrail status` lists them.")
