"""What the rest of hivetrail needs from an engine. Nothing else asks which one is in use."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from hivetrail.site.folder import Site

if TYPE_CHECKING:
    from hivetrail.engines.hive.in_place import InPlaceFile
    from hivetrail.settings.schema import Settings
    from hivetrail.site.records import StoredFile


@dataclass(frozen=True)
class Result:
    columns: list[str]
    rows: Iterable[tuple[Any, ...]]  # to be read once, before the next query

    def records(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)


@dataclass(frozen=True)
class DbtTarget:
    name: str
    environment: dict[str, str]
    vars: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Job:
    """What a build is made from."""

    files: "list[StoredFile]"
    in_place: "list[InPlaceFile]"
    settings: "Settings"
    sources: list[list[str | None]]


class Engine(Protocol):
    def query(self, hql: str) -> Result: ...

    def prepare_build(self, job: Job) -> DbtTarget:
        """Puts the raw files and the parser where the engine can reach them."""


def open_engine(name: str, site: Site) -> AbstractContextManager[Engine]:
    if name == "hive":
        from hivetrail.engines.hive.engine import open_hive

        return open_hive(site)
    from hivetrail.engines.duckdb.engine import open_duckdb

    return open_duckdb(site)


def has_warehouse(name: str, site: Site) -> bool:
    """False if it was deleted, or is a local Hive that has moved."""
    if name != "hive":
        return (site.root / "warehouse.duckdb").exists()
    from hivetrail.engines.hive.server import LocalServer
    from hivetrail.settings.file import read_given

    return "hive" in read_given(site) or LocalServer(site).has_warehouse()
