"""`hivetrail beeline`."""

import typer

from hivetrail.cli.options import DEFAULT_SITE, SiteOption, site_at


def beeline(context: typer.Context, site: SiteOption = DEFAULT_SITE) -> None:
    """Open Beeline on the site's Hive. Further arguments are Beeline's.

    For example: hivetrail beeline -e "describe visits"
    """
    from hivetrail.engines.hive.beeline import run_beeline

    raise typer.Exit(run_beeline(site_at(site), context.args))
