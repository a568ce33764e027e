"""Puts the commands together, and turns failures into one message and an exit code."""

import errno
import gc
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from hivetrail.cli import (
    alerts,
    beeline,
    bundle,
    dbt,
    doctor,
    erase,
    explain,
    export,
    hive,
    link,
    report,
    run,
    serve,
    snippet,
    sql,
    status,
    summary,
    unload,
)
from hivetrail.cli.stopping import failing_as_stopped, stop_on_signals
from hivetrail.errors import Exit, HivetrailError
from hivetrail.terminal import say, show

_PLAIN = {"no_args_is_help": True, "rich_markup_mode": None, "add_completion": False}
_PASS_THROUGH = {"allow_extra_args": True, "ignore_unknown_options": True}

app = typer.Typer(
    help="Turns web-server access logs into a clickstream warehouse and a report.\n\n"
    "Start with: hivetrail run /var/log/nginx/access.log*",
    pretty_exceptions_enable=False,
    **_PLAIN,  # type: ignore[arg-type]
)
hive_app = typer.Typer(help="Start, stop or check the site's own HiveServer2.", **_PLAIN)  # type: ignore[arg-type]
app.add_typer(hive_app, name="hive")
link_app = typer.Typer(help="Give out or take back lasting links to the dashboard.", **_PLAIN)  # type: ignore[arg-type]
app.add_typer(link_app, name="link")

for command in (
    run.run,
    unload.unload,
    erase.erase,
    sql.sql,
    report.report,
    serve.serve,
    summary.summary,
    export.export,
    status.status,
    alerts.alerts,
    explain.explain,
    snippet.snippet,
):
    app.command()(command)
for passing_on in (beeline.beeline, dbt.dbt):
    app.command(context_settings=_PASS_THROUGH)(passing_on)
app.command()(bundle.bundle)
app.command()(doctor.doctor)
link_app.command("add")(link.link_add)
link_app.command("list")(link.link_list)
link_app.command("revoke")(link.link_revoke)
hive_app.command("up")(hive.hive_up)
hive_app.command("down")(hive.hive_down)
hive_app.command("status")(hive.hive_status)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        show(f"hivetrail {version('hivetrail')}")
        raise typer.Exit


@app.callback()
def options(
    context: typer.Context,
    site: Annotated[Path | None, typer.Option("--site", hidden=True)] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    if site:  # given before the command instead of after it
        os.environ["HIVETRAIL_SITE"] = str(site)


def main() -> None:
    # Importing dbt and parsing make millions of objects that last, and few cycles.
    gc.set_threshold(200_000, 50, 100)
    stop_on_signals()
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        with failing_as_stopped():
            app(prog_name="hivetrail")
    except KeyboardInterrupt:
        sys.exit(Exit.STOPPED)
    except HivetrailError as error:
        say(str(error))
        sys.exit(Exit.FAILED)
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        cure = "free some space" if is_full else "mend that"
        where = f" ({error.filename})" if error.filename else ""
        say(f"{error.strerror or error}{where}; {cure} and run the command again.")
        sys.exit(Exit.FAILED)
    finally:
        gc.freeze()  # or Python spends a second on collecting them as it exits
