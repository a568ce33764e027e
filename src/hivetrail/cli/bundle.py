"""`hivetrail bundle`."""

from pathlib import Path
from typing import Annotated

import typer

from hivetrail.cli.options import DEFAULT_SITE, SiteOption
from hivetrail.terminal import show


def bundle(
    output: Annotated[Path, typer.Option(metavar="DIR", help="Where to write it.")] = Path(),
    site: SiteOption = DEFAULT_SITE,
) -> None:
    """Write the parser archive that plain dbt ships to Hive's workers, and print its path."""
    import shutil

    from hivetrail.engines.hive.bundle import parser_archive

    output.mkdir(parents=True, exist_ok=True)
    show(shutil.copy(parser_archive(), str(output.resolve())))
