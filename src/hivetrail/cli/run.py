"""`hivetrail run`."""

from typing import Annotated, Literal

import typer

from hivetrail.cli.options import DEFAULT_SITE, SiteOption, site_at


def run(
    logs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LOG]...", help="Files, folders, globs, or - for standard input."),
    ] = None,
    site: SiteOption = DEFAULT_SITE,
    engine: Annotated[
        Literal["duckdb", "hive"] | None, typer.Option(help="In place of the engine setting.")
    ] = None,
    full_refresh: Annotated[
        bool, typer.Option("--full-refresh", help="Build every table afresh from the raw lines.")
    ] = False,
    follow: Annotated[
        bool, typer.Option("--follow", help="Keep running, and build as lines arrive.")
    ] = False,
) -> None:
    """Load logs, build what changed, and write the report.

    Lines that the site already holds are not counted again: hivetrail run access.log*
    """
    if follow:
        from hivetrail.cli import following

        return following.follow(site_at(site), logs or [], engine, full_refresh=full_refresh)
    from hivetrail.cli.updating import load_logs

    raise typer.Exit(load_logs(site_at(site), logs or [], engine, full_refresh=full_refresh))
