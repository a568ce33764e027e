"""What `hivetrail.connect()` returns: `hivetrail sql` for Python programs."""

from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import Self

import pyarrow as pa

from hivetrail.cli.options import site_at
from hivetrail.cli.reading import tables_of, warehouse_for
from hivetrail.errors import HivetrailError


class Connection:
    """It holds nothing between queries, so it never holds up a run, and always sees the latest.

    Within `with`, a site's own Hive stays up, and is not started again for each query.
    """

    def __init__(self, site: str | PathLike[str], engine: str | None) -> None:
        if engine not in (None, "duckdb", "hive"):
            raise HivetrailError(f"There is no engine {engine}; use duckdb or hive.")
        self._site, self._engine, self._stack = site_at(Path(site)), engine, ExitStack()
        if not self._site.exists:  # only plain dbt can have built tables, so fail now if it has not
            self.sql("select 1")

    def sql(self, hql: str) -> pa.Table:
        """Runs one query in HiveQL. Raises HivetrailError if that fails."""
        with tables_of(self._site, "connect", self._engine) as (engine, _):
            return engine.batches(hql).read_all()

    def __enter__(self) -> Self:
        self._stack.enter_context(warehouse_for(self._site, self._engine).kept_ready())
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()
