"""A site's tables on DuckDB, as far as they can be known without starting it."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext

from hivetrail.engines.duckdb.store import DRAFT, PUBLISHED, Store
from hivetrail.engines.interface import Engine, LogFile
from hivetrail.errors import HivetrailError
from hivetrail.project import digest
from hivetrail.settings.file import read_given
from hivetrail.site.folder import Site


class DuckDBWarehouse:
    keeps_last_build = True

    def __init__(self, site: Site) -> None:
        self._site = site
        self._store = Store(site.warehouse)

    def exists(self) -> bool:
        return bool(self._store.read(PUBLISHED))

    def stamp(self, *, may_connect: bool) -> str:
        tables = self._store.read(PUBLISHED)
        is_whole = tables == self._store.read(DRAFT) and all(
            map(self._store.is_whole, tables.values())
        )
        return digest([repr(tables)]) if tables and is_whole else "not whole"

    def logs_in_place(self) -> Sequence[LogFile]:
        if (read_given(self._site).get("hive") or {}).get("logs"):
            raise HivetrailError("Only Hive can read hive.logs in place; set `engine: hive`.")
        return []

    def kept_ready(self) -> AbstractContextManager[object]:
        return nullcontext()

    def delete_old_files(self) -> None:
        self._store.delete_unused()

    def discard(self) -> None:
        shutil.rmtree(self._site.warehouse, ignore_errors=True)

    @contextmanager
    def open(self) -> Iterator[Engine]:
        from hivetrail.engines.duckdb.engine import DuckDB

        with closing(DuckDB(self._site, self._store)) as engine:
            yield engine
