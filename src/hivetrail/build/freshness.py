"""Keeps track of whether a site's tables are whole and current."""

import json
from collections.abc import Iterator
from importlib.metadata import version
from typing import NamedTuple

from hivetrail.engines.choice import warehouse_of
from hivetrail.engines.interface import Warehouse
from hivetrail.project import digest
from hivetrail.site.catalog import Catalog
from hivetrail.site.folder import Site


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

    def has_settings_changed(self, build: Build) -> bool:
        return build.settings_file != _settings_file(self._site)
