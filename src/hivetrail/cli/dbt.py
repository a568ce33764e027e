"""`hivetrail dbt`."""

import typer

from hivetrail.cli.options import DEFAULT_SITE, EngineOption, SiteOption, site_at
from hivetrail.errors import Exit


def dbt(
    context: typer.Context, site: SiteOption = DEFAULT_SITE, engine: EngineOption = None
) -> None:
    """Run dbt with the site's settings and connection. Further arguments are dbt's.

    For example: hivetrail dbt test
    """
    from hivetrail.build.run import Run
    from hivetrail.ingest.store.recovery import open_catalog

    with site_at(site).held("dbt"), open_catalog(site_at(site)) as catalog:
        succeeded = Run(site_at(site), catalog, engine or catalog.fact("engine")).run_dbt(
            context.args
        )
    raise typer.Exit(Exit.OK if succeeded else Exit.FAILED)
