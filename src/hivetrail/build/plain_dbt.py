"""A warehouse that plain dbt has built. Its tables say all that a site's catalog would."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any

from hivetrail import project
from hivetrail.build.contents import find_contents
from hivetrail.engines.interface import Engine
from hivetrail.errors import HivetrailError
from hivetrail.ingest.store.recovery import read_catalog
from hivetrail.settings.file import read_given, settle
from hivetrail.settings.notes import Note, read_notes
from hivetrail.settings.schema import Settings
from hivetrail.site.folder import Site

if TYPE_CHECKING:
    from hivetrail.engines.hive.engine import Hive

_FROM_THE_FILE = ("report_language", "currency")  # no table depends on these


class PlainBuild:
    def __init__(self, site: Site, hive: "Hive", properties: dict[str, str]) -> None:
        """`properties` are those of load_state: see macros/engines/hive_state.sql."""
        self._site, self._hive = site, hive
        self._states = {
            name.removeprefix("hivetrail."): json.loads(value)
            for name, value in properties.items()
            if name.startswith("hivetrail.")
        }
        self.edition = project.digest([repr(self._states)])

    @cached_property
    def _load(self) -> dict[str, Any]:
        return dict(json.loads(self._hive.properties("load_plan").get("hivetrail", "{}")))

    @property
    def is_whole(self) -> bool:
        """Whether every table has taken in the latest load."""
        states = (self._states.get(name, {}) for name in project.published_tables())
        latest = (None, self._load.get("place"))  # a table that is not set up has no place
        return all(state and state["place"] in latest for state in states)

    def settings(self) -> Settings:
        return self._settings

    @cached_property
    def _settings(self) -> Settings:
        built = self._states["warehouse"]
        given = {
            name: value for name, value in read_given(self._site).items() if name in _FROM_THE_FILE
        }
        given = built["settings"] | {"currency": built["currency"]} | given
        given.pop("geoip_database", None)  # it is a path on the cluster
        return settle(
            self._site, {name: value for name, value in given.items() if value is not None}
        )

    def contents(self) -> dict[str, Any]:
        return find_contents(self._hive)

    def notes(self) -> list[Note]:
        return read_notes(self._site.notes_file)

    def address_salt(self) -> str:
        return self._states["warehouse"]["salt"] or ""

    def seed(self, name: str) -> str:
        return ".".join(filter(None, [self._states["warehouse"]["seeds"], name]))


def _is_the_sites_own(site: Site, wanted: str | None) -> bool:
    if wanted == "duckdb" or not site.exists:
        return wanted == "duckdb"
    with read_catalog(site) as catalog:
        engine = catalog.fact("engine")
        return engine == "hive" or bool(catalog.fact("built_hive") or (engine and not wanted))


@contextmanager
def plain_warehouse(site: Site, wanted: str | None) -> Iterator[tuple[Engine, PlainBuild] | None]:
    """None if the site has tables of its own, or if no Hive is known that may have others."""
    if _is_the_sites_own(site, wanted):
        yield None
        return
    from hivetrail.engines.hive.engine import HiveWarehouse

    with HiveWarehouse(site).open_as_guest() as hive:
        properties = hive.properties("load_state") if hive else {}
        if hive and "hivetrail.warehouse" in properties:
            yield hive, PlainBuild(site, hive, properties)
        elif hive and not site.exists:
            raise HivetrailError(
                "Hive has no tables of this release in that schema; check hive.schema, or build "
                "them with `dbt run` or `hivetrail run LOG`."
            )
        else:
            yield None
