"""`hivetrail hive up`, `down` and `status`."""

from hivetrail.cli.options import DEFAULT_SITE, SiteOption, site_at
from hivetrail.terminal import show


def hive_up(site: SiteOption = DEFAULT_SITE) -> None:
    """Start the server, and leave it running."""
    from hivetrail.engines.hive.connection import require_client
    from hivetrail.engines.hive.server import LocalServer

    require_client()
    server = LocalServer(site_at(site))
    with site_at(site).created("hive up"):
        running = server.up()
    show(f"Hive is running on 127.0.0.1:{running.port}.")
    show(f"For plain dbt: source {server.environment_file}")


def hive_down(site: SiteOption = DEFAULT_SITE) -> None:
    """Stop the server."""
    from hivetrail.engines.hive.server import LocalServer

    with site_at(site).held("hive down"):
        show("Hive has stopped." if LocalServer(site_at(site)).down() else "Hive is not running.")


def hive_status(site: SiteOption = DEFAULT_SITE) -> None:
    """Say whether the server is running."""
    from hivetrail.engines.hive.server import LocalServer

    running = LocalServer(site_at(site)).running()
    if running is None:
        show("Hive is not running.")
    else:
        show(f"Hive is running on 127.0.0.1:{running.port}, as process {running.pid}.")
