"""The command line. Commands import what they need when they run, so that --help is quick."""

import errno
import gc
import os
import signal
import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from hivetrail.errors import Exit, HivetrailError
from hivetrail.site.folder import Site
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

SiteOption = Annotated[
    Path, typer.Option("--site", envvar="HIVETRAIL_SITE", metavar="DIR", help="The site's folder.")
]
EngineOption = Annotated[
    Literal["duckdb", "hive"] | None,
    typer.Option(help="The default is the engine that the last run used."),
]
DEFAULT_SITE = Path("site")
_DAY = ["%Y-%m-%d"]


def _site(folder: Path) -> Site:
    return Site(folder.expanduser().resolve())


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


@app.command()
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
) -> None:
    """Load logs, build what changed, and write the report.

    Lines that the site already holds are not counted again: hivetrail run access.log*
    """
    from hivetrail.build.run import run

    raise typer.Exit(run(_site(site), logs or [], engine, full_refresh=full_refresh))


@app.command()
def unload(
    logs: Annotated[
        list[str], typer.Argument(metavar="LOG...", help="A file, or a name or number from status.")
    ],
    site: SiteOption = DEFAULT_SITE,
    engine: EngineOption = None,
) -> None:
    """Take back a log that was loaded by mistake, and delete its raw lines."""
    from hivetrail.build.run import unload

    unload(_site(site), logs, engine)


@app.command()
def sql(
    query: Annotated[str, typer.Argument(metavar="HQL", help="A query, or - to read one.")],
    site: SiteOption = DEFAULT_SITE,
    form: Annotated[Literal["table", "csv", "json"], typer.Option("--format")] = "table",
    engine: EngineOption = None,
) -> None:
    """Query the site in HiveQL.

    For example: hivetrail sql "select dt, pv, uv from mart_traffic_daily order by dt"
    """
    from hivetrail.build.warehouse import reading
    from hivetrail.cli.output import PRINTERS

    hql = sys.stdin.read() if query == "-" else query
    with reading(_site(site), "sql", engine) as (opened, _):
        PRINTERS[form](opened.query(hql))


@app.command()
def report(
    site: SiteOption = DEFAULT_SITE,
    first: Annotated[
        datetime | None, typer.Option("--from", formats=_DAY, help="First day.")
    ] = None,
    last: Annotated[datetime | None, typer.Option("--to", formats=_DAY, help="Last day.")] = None,
    segment: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only visits in this segment.")
    ] = None,
    where: Annotated[
        str | None, typer.Option(metavar="HQL", help="Only visits for which this holds.")
    ] = None,
    lang: Annotated[
        Literal["en", "zh"] | None, typer.Option(help="In place of the report_language setting.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="In place of the site's report.html.")
    ] = None,
    engine: EngineOption = None,
) -> None:
    """Write the report, by default for the last 30 days with traffic.

    For example: hivetrail report --from 2025-03-01 --where "device = 'mobile'"
    """
    from hivetrail.build.discovery import last_settings
    from hivetrail.build.warehouse import reading
    from hivetrail.dashboard.selection import Choice
    from hivetrail.dashboard.writing import write_report
    from hivetrail.settings.file import read_given

    choice = Choice(first and first.date(), last and last.date(), segment, where, lang)
    path = output or _site(site).report_file
    if path.is_dir() or not path.parent.is_dir():
        raise HivetrailError(f"{path} cannot be written; name a file in a folder that exists.")
    with reading(_site(site), "report", engine) as (opened, catalog):
        settings = last_settings(_site(site), catalog, read_given(_site(site)))
        write_report(opened, settings, choice, path)
    show(str(path))


@app.command()
def status(
    site: SiteOption = DEFAULT_SITE,
    form: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
    max_age_hours: Annotated[
        float | None,
        typer.Option(min=0, help="Exit with 4 unless the tables hold a request this recent."),
    ] = None,
) -> None:
    """Show what is loaded, and where every line went."""
    from hivetrail.build.status import describe, read_status
    from hivetrail.cli.output import json_text

    found = read_status(_site(site))
    show(json_text(found, 2) if form == "json" else describe(found))
    if max_age_hours is not None:
        age = found["age_seconds"]
        if not found["is_complete"] or age is None or age > max_age_hours * 3600:
            say(
                f"The tables hold no request from the last {max_age_hours:g} hours, or are "
                "incomplete; check that logs still arrive and that runs finish."
            )
            raise typer.Exit(Exit.STALE)


@app.command(context_settings=_PASS_THROUGH)
def beeline(context: typer.Context, site: SiteOption = DEFAULT_SITE) -> None:
    """Open Beeline on the site's Hive. Further arguments are Beeline's.

    For example: hivetrail beeline -e "describe visits"
    """
    from hivetrail.engines.hive.beeline import run_beeline

    _site(site).check()
    raise typer.Exit(run_beeline(_site(site), context.args))


@app.command(context_settings=_PASS_THROUGH)
def dbt(
    context: typer.Context, site: SiteOption = DEFAULT_SITE, engine: EngineOption = None
) -> None:
    """Run dbt with the site's settings and connection. Further arguments are dbt's.

    For example: hivetrail dbt test
    """
    from hivetrail.build.run import run_dbt

    raise typer.Exit(run_dbt(_site(site), context.args, engine))


@app.command()
def bundle(
    output: Annotated[Path, typer.Option(metavar="DIR", help="Where to write it.")] = Path(),
    site: SiteOption = DEFAULT_SITE,
) -> None:
    """Write the parser archive that plain dbt ships to Hive's workers, and print its path."""
    import shutil

    from hivetrail.engines.hive.bundle import parser_archive

    output.mkdir(parents=True, exist_ok=True)
    show(shutil.copy(parser_archive(), str(output.resolve())))


@app.command()
def doctor(site: SiteOption = DEFAULT_SITE) -> None:
    """Check that the site's Hive can be used, and say how to mend what cannot."""
    from hivetrail.engines.hive.doctor import examine

    raise typer.Exit(examine(_site(site)))


@hive_app.command("up")
def hive_up(site: SiteOption = DEFAULT_SITE) -> None:
    """Start the server, and leave it running."""
    from hivetrail.engines.hive.connection import require_client
    from hivetrail.engines.hive.server import LocalServer

    require_client()
    server = LocalServer(_site(site))
    with _site(site).created("hive up"):
        running = server.up()
    show(f"Hive is running on 127.0.0.1:{running.port}.")
    show(f"For plain dbt: source {server.environment_file}")


@hive_app.command("down")
def hive_down(site: SiteOption = DEFAULT_SITE) -> None:
    """Stop the server."""
    from hivetrail.engines.hive.server import LocalServer

    with _site(site).held("hive down"):
        show("Hive has stopped." if LocalServer(_site(site)).down() else "Hive is not running.")


@hive_app.command("status")
def hive_status(site: SiteOption = DEFAULT_SITE) -> None:
    """Say whether the server is running."""
    from hivetrail.engines.hive.server import LocalServer

    running = LocalServer(_site(site)).running()
    if running is None:
        show("Hive is not running.")
    else:
        show(f"Hive is running on 127.0.0.1:{running.port}, as process {running.pid}.")


def main() -> None:
    # Importing dbt and parsing make millions of objects that last, and few cycles.
    gc.set_threshold(200_000, 50, 100)
    for stop in (signal.SIGTERM, signal.SIGHUP):  # clean up as after Ctrl-C
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.default_int_handler)
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="hivetrail")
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
