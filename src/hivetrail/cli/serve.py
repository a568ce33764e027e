"""`hivetrail serve`."""

import ipaddress
import os
import socket
import subprocess
import sys
import threading
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer

from hivetrail.cli.options import DEFAULT_PORT, DEFAULT_SITE, BaseUrlOption, EngineOption, site_at
from hivetrail.errors import HivetrailError, first_line
from hivetrail.site.folder import Site
from hivetrail.terminal import say

TOKEN_VARIABLE = "HIVETRAIL_TOKEN"
MOST_SITES = 200


def serve(
    folders: Annotated[
        list[Path] | None,
        typer.Option("--site", metavar="DIR", help="A site's folder. Give it once for each site."),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    base_url: BaseUrlOption = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    engine: EngineOption = None,
) -> None:
    """Explore one or more sites in a browser: click any row to filter by it."""
    import uvicorn

    from hivetrail.serving.application import Server
    from hivetrail.serving.base_url import BaseUrl
    from hivetrail.serving.links import new_token

    folders = folders or [Path(os.environ.get("HIVETRAIL_SITE") or DEFAULT_SITE)]
    sites, lasting_token = list(dict.fromkeys(map(site_at, folders))), _lasting_token()
    with _listen(host, port) as listener, ExitStack() as stack, suppress(KeyboardInterrupt):
        bound, port = listener.getsockname()[:2]
        is_loopback, shown_host = ipaddress.ip_address(bound).is_loopback, _shown_host(host, bound)
        base = BaseUrl.parse(base_url or f"http://{shown_host}:{port}")
        _check(sites, base.path)
        _get_ready(sites, engine, stack)
        token, is_local = lasting_token or new_token(), is_loopback and not base_url
        print(base.of() if lasting_token else f"{base.of()}?token={token}", flush=True)
        if lasting_token:
            say(f"Add ?token= and the value of {TOKEN_VARIABLE} to that address to open it.")
        say(f"Listening on {shown_host}:{port}. The token opens every site. Ctrl-C stops it.")
        if not is_loopback and base.scheme != "https":
            say("Tokens cross the network unencrypted; put a proxy with HTTPS in front of it.")
        if is_local and not no_browser:
            address = f"{base.of()}?token={token}"
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        names = {"127.0.0.1", "localhost", bound, base.host.strip("[]")}
        server = Server(
            sites, engine, token, base, names if is_loopback else None, is_local=is_local
        )
        application = server.application()
        quiet = {"log_level": "error", "access_log": False, "ws": "none"}
        config = uvicorn.Config(application, timeout_graceful_shutdown=5, **quiet)  # type: ignore[arg-type]
        uvicorn.Server(config).run([listener])


def _lasting_token() -> str | None:
    from hivetrail_parser.tokens import OWN_PREFIX, OWN_TOKEN

    token = os.environ.get(TOKEN_VARIABLE) or None
    if token and not OWN_TOKEN.fullmatch(token):
        raise HivetrailError(
            f"{TOKEN_VARIABLE} must be {OWN_PREFIX} and 32 or more random letters and digits; "
            f"`echo {OWN_PREFIX}$(openssl rand -hex 20)` makes one."
        )
    return token


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host or "127.0.0.1", port), family=family)
    except OSError as error:
        raise HivetrailError(
            f"Port {port} of {host} cannot be used ({error.strerror}); try --port 0."
        ) from None


def _shown_host(given: str, bound: str) -> str:
    if ipaddress.ip_address(bound).is_unspecified:
        return socket.gethostname()
    return f"[{given}]" if ":" in given else given or bound


def _check(sites: list[Site], base_path: str) -> None:
    from hivetrail.settings.file import read_settings

    if len(sites) > MOST_SITES:
        raise HivetrailError(f"One `serve` takes {MOST_SITES} sites at most; start another.")
    names, keytabs = [site.name for site in sites], set()
    for site in sites:
        if names.count(site.name) > 1:
            raise HivetrailError(
                f"Two sites' folders are called {site.name}, and a site's address has that name; "
                "rename one."
            )
        if base_path == f"/{site.name}":
            raise HivetrailError(
                f"--base-url ends in /{site.name}, which is a site's name; leave that off."
            )
        with suppress(HivetrailError, OSError):  # its pages will say what is wrong
            if (cluster := read_settings(site).hive) and cluster.auth == "kerberos":
                keytabs.add(cluster.keytab)
    if len(keytabs) > 1:  # Kerberos gives a process one identity
        raise HivetrailError("These sites use different keytabs; give each its own `serve`.")


def _get_ready(sites: list[Site], engine: str | None, stack: ExitStack) -> None:
    """One site is opened now, and must have tables. Of several, none may hold up the others."""
    from hivetrail.cli.reading import needs_upgrade, tables_of, warehouse_for

    def prepare_each() -> None:
        for site in sites:
            try:
                if needs_upgrade(site, engine):  # in a process that gives its memory back
                    command = [
                        sys.executable,
                        "-m",
                        "hivetrail",
                        "sql",
                        "select 1",
                        "--site",
                        str(site.root),
                    ]
                    command += ["--engine", engine] if engine else []
                    subprocess.run(command, stdout=subprocess.DEVNULL)
                stack.enter_context(warehouse_for(site, engine).kept_ready())
            except Exception as error:
                say(f"{site.name}: {first_line(error)}.")

    if len(sites) > 1:
        threading.Thread(target=prepare_each, daemon=True).start()
        return
    stack.enter_context(warehouse_for(sites[0], engine).kept_ready())
    with tables_of(sites[0], "serve", engine):
        pass
