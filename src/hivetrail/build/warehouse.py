"""Keeps track of whether a site's tables are whole, and opens them only if they are."""

from collections.abc import Iterator
from contextlib import contextmanager

from hivetrail.engines.interface import Engine, has_warehouse, open_engine
from hivetrail.errors import HivetrailError
from hivetrail.ingest.recovery import read_catalog
from hivetrail.site.catalog import Catalog
from hivetrail.site.folder import Site
from hivetrail.terminal import say


def mark_unfinished(catalog: Catalog, *engines: str) -> None:
    """Done in the same transaction as a load, and before any table is touched."""
    catalog.set_facts(**{f"built_{name}": None for name in engines or ("duckdb", "hive")})


def mark_built(catalog: Catalog, site: Site, engine: str, fingerprint: str) -> None:
    catalog.set_facts(
        engine=engine, settings_text=_settings_text(site), **{f"built_{engine}": fingerprint}
    )


def built_from(catalog: Catalog, site: Site, engine: str) -> str | None:
    """The fingerprint of the build, if it finished and no line has come or gone since."""
    return catalog.fact(f"built_{engine}") if has_warehouse(engine, site) else None


def _settings_text(site: Site) -> str:
    return site.settings_file.read_bytes().hex() if site.settings_file.exists() else ""


def whole_engine(catalog: Catalog, site: Site, wanted: str | None) -> str:
    """The engine asked for, or the one that was last run."""
    engine = wanted or catalog.fact("engine") or "duckdb"
    if built_from(catalog, site, engine) is None:
        raise HivetrailError(
            f"The site's tables on {engine} are incomplete, because no run has finished there "
            f"since the last change; `hivetrail run --engine {engine}` builds them."
        )
    if catalog.fact("settings_text") != _settings_text(site):
        say("hivetrail.yml has changed since the tables were built; `hivetrail run` applies it.")
    return engine


@contextmanager
def reading(site: Site, command: str, wanted: str | None) -> Iterator[tuple[Engine, Catalog]]:
    with (
        site.held(command, shared=True),
        read_catalog(site) as catalog,
        open_engine(whole_engine(catalog, site, wanted), site) as engine,
    ):
        yield engine, catalog
