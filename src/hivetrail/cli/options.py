"""The options that commands share."""

from datetime import datetime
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
FirstDayOption = Annotated[
    datetime | None, typer.Option("--from", formats=["%Y-%m-%d"], help="First day.")
]
LastDayOption = Annotated[
    datetime | None, typer.Option("--to", formats=["%Y-%m-%d"], help="Last day.")
]
LanguageOption = Annotated[
    Literal["en", "zh"] | None, typer.Option(help="In place of the report_language setting.")
]
BaseUrlOption = Annotated[
    str | None,
    typer.Option(
        envvar="HIVETRAIL_BASE_URL",
        metavar="URL",
        help="The dashboard's address behind a proxy, such as https://example.com/stats.",
    ),
]
DEFAULT_PORT = 8321


def site_at(folder: Path) -> Site:
    return Site(folder.expanduser().resolve())
