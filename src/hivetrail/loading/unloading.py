"""Finds the stored log that a user means."""

import os
from pathlib import Path

from ..errors import HivetrailError
from .catalog import Catalog, Log
from .inputs import Input
from .loader import Loader


def find_log(catalog: Catalog, loader: Loader, name: str) -> Log:
    """By the file's content if it is still there, since rotation reuses names; else by name."""
    logs = {log.id: log for log in catalog.logs()}
    given = Input(Path(os.path.abspath(name)))
    if given.is_file and (log_id := loader.identify(given)):
        return logs[log_id]
    if not given.is_file and name.isdecimal() and int(name) in logs:
        return logs[int(name)]
    sighted = catalog.sighted_at(os.fsencode(given.path or ""))
    named = [
        log
        for log in logs.values()
        if log.id == sighted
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
