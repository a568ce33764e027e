"""The options that commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from hivetrail.site.folder import Site

SiteOption = Annotated[
    Path, typer.Option("--site", envvar="HIVETRAIL_SITE", metavar="DIR", help="The site's folder.")
]
EngineOption = Annotated[
    Literal["duckdb", "hive"] | None,
    typer.Option(help="The default is the engine that the last run used."),
]
DEFAULT_SITE = Path("site")
DAY_FORMATS = ["%Y-%m-%d"]


def site_at(folder: Path) -> Site:
    return Site(folder.expanduser().resolve())
