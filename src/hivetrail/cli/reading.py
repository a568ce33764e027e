"""Opens a site's tables for a command that only reads."""

import sys
from contextlib import AbstractContextManager, redirect_stdout

from hivetrail.build.freshness import is_of_another_release, last_engine, reading
from hivetrail.engines.interface import Engine
from hivetrail.ingest.recovery import read_catalog
from hivetrail.site.catalog import Catalog
from hivetrail.site.folder import Site


def tables_of(
    site: Site, command: str, engine: str | None
) -> AbstractContextManager[tuple[Engine, Catalog]]:
    """A site of an earlier format or release has its tables built first."""
    with read_catalog(site) as catalog:
        is_outdated = catalog.fact("is_upgraded") or is_of_another_release(catalog)
        to_build = is_outdated and (engine or last_engine(catalog))
    if to_build:
        from hivetrail.cli.updating import load_logs

        with redirect_stdout(sys.stderr):
            load_logs(site, [], to_build, full_refresh=False)
    return reading(site, command, engine)
