"""`hivetrail unload`."""

from typing import Annotated

import typer

from hivetrail.cli.options import DEFAULT_SITE, EngineOption, SiteOption, site_at


def unload(
    logs: Annotated[
        list[str], typer.Argument(metavar="LOG...", help="A file, or a name or number from status.")
    ],
    yes: Annotated[
        bool, typer.Option("--yes", help="Also delete expired days, which cannot be loaded again.")
    ] = False,
    site: SiteOption = DEFAULT_SITE,
    engine: EngineOption = None,
) -> None:
    """Take back a log that was loaded by mistake, and delete its raw lines."""
    from hivetrail.cli.updating import take_back

    take_back(site_at(site), logs, engine, is_confirmed=yes)
