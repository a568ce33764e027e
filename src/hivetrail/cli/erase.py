"""`hivetrail erase`."""

from typing import Annotated

import typer

from hivetrail.cli.options import DEFAULT_SITE, EngineOption, SiteOption, site_at


def erase(
    ip: Annotated[str | None, typer.Option(help="A client address.")] = None,
    user: Annotated[str | None, typer.Option(help="A logged user name.")] = None,
    visitor: Annotated[str | None, typer.Option(help="A visitor_id from the tables.")] = None,
    yes: Annotated[
        bool, typer.Option("--yes", help="Erase. Without it, only show what would go.")
    ] = False,
    site: SiteOption = DEFAULT_SITE,
    engine: EngineOption = None,
) -> None:
    """Remove one person from the stored lines, the tables and the report."""
    from hivetrail.cli.updating import erase_person

    given = [
        pair for pair in (("ip", ip), ("user", user), ("visitor", visitor)) if pair[1] is not None
    ]
    if len(given) != 1:
        raise typer.BadParameter("give one of --ip, --user and --visitor")
    erase_person(site_at(site), given[0][0], given[0][1] or "", engine, is_confirmed=yes)
