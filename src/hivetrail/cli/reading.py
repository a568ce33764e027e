"""Opens a site's tables for a command that only reads."""

import sys
from contextlib import AbstractContextManager, redirect_stdout

from hivetrail.build.freshness import is_of_another_release, last_engine
from hivetrail.build.reading import Built, reading
from hivetrail.engines.choice import warehouse_of
from hivetrail.engines.interface import Engine, Warehouse
from hivetrail.ingest.store.recovery import read_catalog
from hivetrail.site.folder import Site


def tables_of(
    site: Site, command: str, engine: str | None
) -> AbstractContextManager[tuple[Engine, Built]]:
    """A site of an earlier format or release has its tables built first."""
    if outdated := needs_upgrade(site, engine):
        from hivetrail.cli.updating import load_logs

        with redirect_stdout(sys.stderr):
            load_logs(site, [], outdated, full_refresh=False)
    return reading(site, command, engine)


def needs_upgrade(site: Site, engine: str | None) -> str | None:
    """The engine, if another release built the site's tables there."""
    if not site.exists:  # there may be tables of plain dbt's
        return None
    with read_catalog(site) as catalog:
        chosen = engine or last_engine(catalog)
        return chosen if is_of_another_release(catalog, chosen) else None


def warehouse_for(site: Site, engine: str | None) -> Warehouse:
    """Where `tables_of` looks. Without a run of the site's own, only Hive can have tables."""
    if site.exists and not engine:
        with read_catalog(site) as catalog:
            engine = catalog.fact("engine")
    return warehouse_of(site, engine or "hive")
