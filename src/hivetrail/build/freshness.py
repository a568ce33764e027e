"""Keeps track of whether a site's tables are whole and current, and opens them for reading."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from typing import NamedTuple

from hivetrail.engines.choice import warehouse_of
from hivetrail.engines.interface import Engine, Warehouse
from hivetrail.errors import HivetrailError
from hivetrail.ingest.recovery import read_catalog
from hivetrail.project import digest
from hivetrail.site.catalog import Catalog
from hivetrail.site.folder import Site
from hivetrail.terminal import say


class Build(NamedTuple):
    """What a finished build was made from, and how it left the tables."""

    lines: str
    fingerprint: str  # of the settings and the product
    settings_file: str
    stamp: str | None
    version: str | None = None


def _lines(catalog: Catalog) -> str:
    return digest([" ".join(chunk.file for chunk in catalog.chunks())])


def _settings_file(site: Site) -> str:
    return digest([site.settings_file.read_bytes() if site.settings_file.exists() else b""])


def last_engine(catalog: Catalog) -> str:
    return catalog.fact("engine") or "duckdb"


def _last_build(catalog: Catalog, engine: str) -> Build | None:
    fact = catalog.fact(f"built_{engine}")
    return Build(*json.loads(fact)) if fact else None


def is_of_another_release(catalog: Catalog, engine: str) -> bool:
    """Whether the engine's tables were last built by one."""
    if build := _last_build(catalog, engine):
        return build.version != version("hivetrail")
    was_built = catalog.fact("contents") or catalog.fact("version")
    return bool(was_built) and catalog.fact("version") != version("hivetrail")


class Freshness:
    def __init__(self, site: Site, catalog: Catalog, engine: str) -> None:
        self._site, self._catalog, self.engine = site, catalog, engine
        self.warehouse: Warehouse = warehouse_of(site, engine)

    def other_warehouses(self) -> Iterator[Warehouse]:
        """Those of the engines that were used before, each marked as having no tables."""
        for engine in {"duckdb", "hive"} - {self.engine}:
            self._catalog.set_facts(**{f"built_{engine}": None})
            yield warehouse_of(self._site, engine)

    def mark_unfinished(self) -> None:
        """Done before any table is touched."""
        self._catalog.set_facts(engine=self.engine, **{f"built_{self.engine}": None})

    def mark_built(self, fingerprint: str, stamp: str | None) -> None:
        lines, release = _lines(self._catalog), version("hivetrail")
        build = Build(lines, fingerprint, _settings_file(self._site), stamp, release)
        facts = {"engine": self.engine, "version": release}
        self._catalog.set_facts(**facts, **{f"built_{self.engine}": json.dumps(build)})

    def finished_build(self) -> Build | None:
        """The last build, if it finished and no line has come or gone since."""
        build = _last_build(self._catalog, self.engine)
        return build if build and build.lines == _lines(self._catalog) else None

    def intact_build(self, *, may_connect: bool) -> Build | None:
        """The same, after a look at the tables themselves."""
        build = self.finished_build()
        is_intact = build and self.warehouse.stamp(may_connect=may_connect) in (None, build.stamp)
        return build if is_intact else None


@contextmanager
def reading(
    site: Site, command: str, wanted: str | None, *, waits: bool = True
) -> Iterator[tuple[Engine, Catalog]]:
    """The engine asked for, or the one that was last run.

    Hive's tables change in place, so a reader there waits for a run, and a run for it. With `waits`
    false, as for each page of the dashboard, it is refused instead, and nothing is said.
    """
    with ExitStack() as stack:
        catalog = stack.enter_context(read_catalog(site))
        engine = wanted or last_engine(catalog)
        freshness = Freshness(site, catalog, engine)
        warehouse = freshness.warehouse
        if waits and not (warehouse.keeps_last_build and warehouse.exists()):
            stack.enter_context(site.held(command, shared=True))
        build = freshness.finished_build()
        if not warehouse.exists() or (build is None and not warehouse.keeps_last_build):
            other_way = " Tables that plain dbt built are read with `hivetrail beeline`."
            raise HivetrailError(
                f"The site's tables on {engine} are incomplete, because no run has finished there "
                f"since the last change; `hivetrail run --engine {engine}` builds them."
                + (other_way if engine == "hive" else "")
            )
        if waits and build is None:
            say("This is from the last whole build: a later one is under way, or is incomplete.")
        elif waits and build and build.settings_file != _settings_file(site):
            say(
                "hivetrail.yml has changed since the tables were built; `hivetrail run` applies it."
            )
        yield stack.enter_context(warehouse.open()), catalog
