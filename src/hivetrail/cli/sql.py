"""`hivetrail sql`."""

import sys
from typing import Annotated, Literal

import typer

from hivetrail.cli.options import DEFAULT_SITE, EngineOption, SiteOption, site_at


def sql(
    query: Annotated[str, typer.Argument(metavar="HQL", help="A query, or - to read one.")],
    site: SiteOption = DEFAULT_SITE,
    form: Annotated[Literal["table", "csv", "json"], typer.Option("--format")] = "table",
    engine: EngineOption = None,
) -> None:
    """Query the site in HiveQL.

    For example: hivetrail sql "select dt, pv, uv from mart_traffic_daily order by dt"
    """
    from hivetrail.cli.output import PRINTERS
    from hivetrail.cli.reading import tables_of

    hql = sys.stdin.read() if query == "-" else query
    with tables_of(site_at(site), "sql", engine) as (opened, _):
        PRINTERS[form](opened.query(hql))
