"""`hivetrail doctor`."""

import typer

from hivetrail.cli.options import DEFAULT_SITE, SiteOption, site_at


def doctor(site: SiteOption = DEFAULT_SITE) -> None:
    """Check that the site's Hive can be used, and say how to mend what cannot."""
    from hivetrail.engines.hive.doctor import examine

    raise typer.Exit(examine(site_at(site)))
