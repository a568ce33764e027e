"""`hivetrail export`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from hivetrail.cli.options import (
    DEFAULT_SITE,
    EngineOption,
    FirstDayOption,
    LastDayOption,
    SiteOption,
    site_at,
)
from hivetrail.errors import HivetrailError
from hivetrail.terminal import counted, progress, show


def export(
    tables: Annotated[list[str], typer.Argument(metavar="TABLE...", help="As in docs/tables.md.")],
    site: SiteOption = DEFAULT_SITE,
    output: Annotated[Path, typer.Option(metavar="DIR", help="Where the files go.")] = Path(),
    form: Annotated[Literal["csv", "parquet", "json"], typer.Option("--format")] = "csv",
    first: FirstDayOption = None,
    last: LastDayOption = None,
    engine: EngineOption = None,
) -> None:
    """Write whole tables to files, such as visits.csv.

    For example: hivetrail export visits pageviews --format parquet --output data
    """
    from hivetrail.build.exporting import query_for, write_table
    from hivetrail.cli.reading import tables_of

    if first and last and first > last:
        raise HivetrailError(f"--from {first.date()} is after --to {last.date()}; swap them.")
    chosen, days = site_at(site), (first and first.date(), last and last.date())
    paths = {name: output.expanduser() / f"{name}.{form}" for name in map(str.lower, tables)}
    if own := {path.resolve() for path in paths.values()} & {*chosen.edited_files()}:
        raise HivetrailError(
            f"{own.pop()} is one of the site's own files; choose another --output."
        )
    with tables_of(chosen, "export", engine) as (opened, built):
        queries = {name: query_for(opened, built, name, *days) for name in paths}
        output.expanduser().mkdir(parents=True, exist_ok=True)
        for name, query in queries.items():
            with progress(f"Exporting {name}"):
                rows = write_table(opened.batches(query), form, paths[name])
            show(f"{paths[name]}: {counted(rows, 'row')}")
