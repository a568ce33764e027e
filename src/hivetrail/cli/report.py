"""`hivetrail report`."""

from pathlib import Path
from typing import Annotated

import typer

from hivetrail.cli.options import (
    DEFAULT_SITE,
    EngineOption,
    FirstDayOption,
    LanguageOption,
    LastDayOption,
    SiteOption,
    site_at,
)
from hivetrail.errors import HivetrailError
from hivetrail.terminal import show


def report(
    site: SiteOption = DEFAULT_SITE,
    first: FirstDayOption = None,
    last: LastDayOption = None,
    segment: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only visits in this segment.")
    ] = None,
    where: Annotated[
        str | None, typer.Option(metavar="HQL", help="Only visits for which this holds.")
    ] = None,
    lang: LanguageOption = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="In place of the site's report.html.")
    ] = None,
    engine: EngineOption = None,
) -> None:
    """Write the report, by default for the last 30 days with traffic.

    For example: hivetrail report --from 2025-03-01 --where "device = 'mobile'"
    """
    from hivetrail.cli.reading import tables_of
    from hivetrail.dashboard.selection import Choice
    from hivetrail.dashboard.writing import write_report

    choice = Choice(first and first.date(), last and last.date(), segment, where, lang)
    path = output or site_at(site).report_file
    if path.is_dir() or (output and not path.parent.is_dir()):
        raise HivetrailError(f"{path} cannot be written; name a file in a folder that exists.")
    with tables_of(site_at(site), "report", engine) as (tables, built):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)  # plain dbt's tables need no site
        write_report(tables, built, choice, path)
    show(str(path))
