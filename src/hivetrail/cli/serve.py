"""`hivetrail serve`."""

import secrets
import socket
import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer

from hivetrail.cli.options import DEFAULT_SITE, EngineOption, SiteOption, site_at
from hivetrail.errors import HivetrailError
from hivetrail.terminal import say


def serve(
    site: SiteOption = DEFAULT_SITE,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8321,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    engine: EngineOption = None,
) -> None:
    """Explore the site in a browser: click any row to filter by it."""
    import uvicorn

    from hivetrail.build.plain_dbt import PlainBuild
    from hivetrail.cli.reading import tables_of, warehouse_for
    from hivetrail.dashboard.server import Dashboard

    warehouse = warehouse_for(site_at(site), engine)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise HivetrailError(
            f"Port {port} cannot be used ({error.strerror}); try --port 0."
        ) from None
    with listener, warehouse.kept_ready(), suppress(KeyboardInterrupt):
        with tables_of(site_at(site), "serve", engine) as (_, built):  # fails if there are none
            is_plain = isinstance(built, PlainBuild)
        token = secrets.token_urlsafe(24)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/?token={token}"
        print(address, flush=True)
        say("Anyone on this machine who has that address can read the site. Ctrl-C stops it.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        application = Dashboard(site_at(site), engine, token, is_plain=is_plain).application()
        config = uvicorn.Config(application, log_level="error", access_log=False, ws="none")
        uvicorn.Server(config).run([listener])
