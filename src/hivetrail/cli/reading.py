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
        chosen = engine or last_engine(catalog)
        is_outdated = is_of_another_release(catalog, chosen)
    if is_outdated:
        from hivetrail.cli.updating import load_logs

        with redirect_stdout(sys.stderr):
            load_logs(site, [], chosen, full_refresh=False)
    return reading(site, command, engine)
