"""Opens the tables for reading, whether a site or plain dbt has built them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import Any, Protocol

from hivetrail.build.contents import read_contents
from hivetrail.build.discovery import last_settings
from hivetrail.build.freshness import Freshness, last_engine
from hivetrail.build.plain_dbt import plain_warehouse
from hivetrail.engines.interface import Engine
from hivetrail.errors import HivetrailError
from hivetrail.ingest.store.recovery import read_catalog
from hivetrail.settings.file import read_given
from hivetrail.settings.notes import Note, read_notes
from hivetrail.settings.schema import Settings
from hivetrail.site.catalog import Catalog
from hivetrail.site.folder import Site
from hivetrail.site.identity import address_salt
from hivetrail.terminal import say


class Built(Protocol):
    """What is known of the tables, beside their rows."""

    @property
    def edition(self) -> str | None:
        """Changes with each build."""

    def settings(self) -> Settings: ...

    def contents(self) -> dict[str, Any]: ...

    def notes(self) -> list[Note]: ...

    def address_salt(self) -> str: ...

    def seed(self, name: str) -> str:
        """A seed's name in a query. A dbt project may keep seeds apart from the models."""


class SiteBuild:
    def __init__(self, site: Site, catalog: Catalog) -> None:
        self._site, self._catalog = site, catalog
        self.edition = catalog.fact("published")  # read before the tables, so never newer than they

    def settings(self) -> Settings:
        return self._settings

    @cached_property
    def _settings(self) -> Settings:
        return last_settings(self._site, self._catalog, read_given(self._site))

    def contents(self) -> dict[str, Any]:
        return read_contents(self._catalog)

    def notes(self) -> list[Note]:
        return read_notes(self._site.notes_file)

    def address_salt(self) -> str:
        return address_salt(self._site)

    def seed(self, name: str) -> str:
        return name


@contextmanager
def reading(
    site: Site, command: str, wanted: str | None, *, waits: bool = True
) -> Iterator[tuple[Engine, Built]]:
    """The engine asked for, or the one that was last run.

    Hive's tables change in place, so a reader there waits for the site's run, and a run for it.
    With `waits` false, as for a page of the dashboard, it is refused instead, and nothing is said.
    """
    with ExitStack() as stack:
        if plain := stack.enter_context(plain_warehouse(site, wanted)):
            if waits and not plain[1].is_whole:
                say("Some tables lack the latest load: a dbt run is under way, or is needed.")
            yield plain
            return
        catalog = stack.enter_context(read_catalog(site))
        engine = wanted or last_engine(catalog)
        freshness = Freshness(site, catalog, engine)
        warehouse = freshness.warehouse
        if waits and not (warehouse.keeps_last_build and warehouse.exists()):
            stack.enter_context(site.held(command, shared=True))
        build = freshness.finished_build()
        if not warehouse.exists() or (build is None and not warehouse.keeps_last_build):
            raise HivetrailError(
                f"The site's tables on {engine} are incomplete, because no run has finished there "
                f"since the last change; `hivetrail run --engine {engine}` builds them."
            )
        if waits and build is None:
            say("This is from the last whole build: a later one is under way, or is incomplete.")
        elif waits and build and freshness.has_settings_changed(build):
            say(
                "hivetrail.yml has changed since the tables were built; `hivetrail run` applies it."
            )
        yield stack.enter_context(warehouse.open()), SiteBuild(site, catalog)
