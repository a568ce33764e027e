"""What the rest of hivetrail needs from an engine. Nothing else asks which one is in use."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import IO, TYPE_CHECKING, Any, Protocol

from hivetrail.site.catalog import Catalog
from hivetrail.site.records import StoredFile

if TYPE_CHECKING:
    import pyarrow as pa

    from hivetrail.settings.schema import Settings


@dataclass(frozen=True)
class Result:
    columns: list[str]
    rows: Iterable[tuple[Any, ...]]  # to be read once, before the next query
    types: Sequence[str] = ()  # in Hive's words, where they are known

    def records(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)


@dataclass(frozen=True)
class DbtTarget:
    name: str
    environment: dict[str, str]
    vars: dict[str, Any] = field(default_factory=dict)


class LogFile(Protocol):
    """A chunk of the site, or a log that the engine reads where it lies."""

    @property
    def name(self) -> str: ...

    @property
    def size(self) -> int: ...

    def open(self) -> IO[bytes]: ...


@dataclass(frozen=True)
class Job:
    """What a build is made from, beside the logs in place."""

    files: list[StoredFile]
    settings: "Settings"
    sources: list[list[str | None]]
    erasures: dict[str, Any] | None  # for the logs in place


class Engine(Protocol):
    def query(self, hql: str) -> Result: ...

    def batches(self, hql: str) -> "pa.RecordBatchReader":
        """The rows of a query as Arrow's, with only a few batches in memory at a time."""

    def table_names(self) -> set[str]: ...

    def claim(self, catalog: Catalog) -> None:
        """Comes before any change. It refuses tables that this site did not build."""

    def prepare_build(self, job: Job) -> DbtTarget:
        """Puts the raw files and the parser where the engine can reach them.

        From here on, queries see the tables as the build leaves them.
        """

    def publish(self) -> None:
        """Lets readers see what has been built."""


class Warehouse(Protocol):
    """A site's tables on one engine."""

    # Whether readers see the last whole build while another is under way or has failed.
    keeps_last_build: bool

    def exists(self) -> bool: ...

    def stamp(self, *, may_connect: bool) -> str | None:
        """Changes if the tables are restored, lost or damaged. None if that cannot be told."""

    def logs_in_place(self) -> Sequence[LogFile]: ...

    def kept_ready(self) -> AbstractContextManager[object]:
        """Within this, opening the tables is quick."""

    def delete_old_files(self) -> None:
        """Deletes what earlier builds have left, even if a reader is still using it."""

    def discard(self) -> None:
        """Deletes tables that are not in use, and may hold lines that the site no longer has."""

    def open(self) -> AbstractContextManager[Engine]: ...


def plain(value: Any) -> Any:
    """A value as JSON has it."""
    if isinstance(value, datetime):
        return value.replace(tzinfo=None).isoformat(" ")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    if isinstance(value, float):
        return (
            (int(value) if value.is_integer() and abs(value) < 1e15 else value)
            if math.isfinite(value)
            else None
        )
    if isinstance(value, list | dict):  # Hive sends these as text
        return json.dumps(value, default=plain, ensure_ascii=False, separators=(",", ":"))
    if isinstance(value, bytes):
        return value.decode("utf-8", "backslashreplace")
    return value if isinstance(value, str | int | None) else str(value)
