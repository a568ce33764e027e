"""A Hive warehouse for web-server access logs."""

from os import PathLike
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from hivetrail.cli.connection import Connection


def connect(
    site: str | PathLike[str] = "site", engine: Literal["duckdb", "hive"] | None = None
) -> "Connection":
    """A site's tables, for a notebook: `hivetrail.connect("site").sql("select * from visits")`."""
    from hivetrail.cli.connection import Connection

    return Connection(site, engine)
