"""Keeps a site out of a schema that another site, or plain dbt, has built."""

from pathlib import PurePosixPath

from hivetrail_parser.chunks import SUFFIX

from hivetrail import project
from hivetrail.engines.hive.connection import Session
from hivetrail.errors import HivetrailError
from hivetrail.site.catalog import Catalog

MARK = "load_site"  # macros/engines/hive_checks.sql keeps plain dbt out by it


def claim_schema(session: Session, site_id: str, catalog: Catalog, reads_in_place: bool) -> None:
    tables = session.tables()
    if MARK in tables:
        owner = session.properties(f"{tables[MARK]}.{MARK}").get("hivetrail.site")
        is_ours, builder = owner == site_id, "another site"
    else:
        builder = "plain dbt or another program"
        is_ours = tables.keys().isdisjoint(project.table_names()) or (
            "load_files" in tables and _has_our_lines(session, tables, catalog, reads_in_place)
        )
    if is_ours:
        if tables.get(MARK) != session.internal_database:
            session.execute(
                f"create view if not exists {session.internal_database}.{MARK}"
                " comment 'Bookkeeping: says which site builds this schema.'"
                f" tblproperties ('hivetrail.site' = '{site_id}') as select '{site_id}' as site_id"
            )
        return
    raise HivetrailError(
        f"The schema {session.database} has tables that {builder} built, so this site leaves it "
        "alone; name another in hive.schema, or use another folder with --site. Commands that "
        "only read can use those tables."
    )


def _has_our_lines(
    session: Session, tables: dict[str, str], catalog: Catalog, reads_in_place: bool
) -> bool:
    """For a schema from before sites left their mark."""
    ledger = session.execute(f"select raw_file from {tables['load_files']}.load_files").rows
    names = {PurePosixPath(raw_file).name for (raw_file,) in ledger}
    if any(PurePosixPath(chunk.file).name in names for chunk in catalog.chunks()):
        return True
    has_built = catalog.fact("engine") == "hive" or catalog.fact("built_hive")
    return bool(has_built) and (reads_in_place or all(name.endswith(SUFFIX) for name in names))
