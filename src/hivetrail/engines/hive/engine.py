"""Builds and queries a site on Hive."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from hivetrail.engines.hive.connection import Endpoint, Session, connect, require_client
from hivetrail.engines.hive.in_place import InPlaceFile, list_in_place
from hivetrail.engines.hive.ownership import claim_schema
from hivetrail.engines.hive.server import LocalServer
from hivetrail.engines.hive.staging import stage
from hivetrail.engines.hive.transform import transform_refusal
from hivetrail.engines.interface import DbtTarget, Job, Result
from hivetrail.hql.syntax import INTERNAL_NAME, with_schemas
from hivetrail.project import digest
from hivetrail.settings.file import read_settings
from hivetrail.site.catalog import Catalog
from hivetrail.site.folder import Site
from hivetrail.site.identity import site_id
from hivetrail.terminal import say

if TYPE_CHECKING:
    import pyarrow as pa

# See macros/engines/hive_state.sql.
_LAST_STATES = {"ods_requests": "hivetrail", "load_state": "hivetrail.mart_line_audit"}


class Hive:
    def __init__(
        self, site: Site, endpoint: Endpoint, session: Session, warehouse: "HiveWarehouse"
    ) -> None:
        self._site = site
        self._warehouse = warehouse
        self._endpoint = endpoint
        self._session = session

    def query(self, hql: str) -> Result:
        hql = hql.strip().rstrip(";")
        if INTERNAL_NAME.search(hql):  # as on DuckDB, these need no schema
            hql = with_schemas(hql, self._session.tables())
        return self._session.execute(hql)

    def batches(self, hql: str) -> "pa.RecordBatchReader":
        from hivetrail.engines.arrow_rows import batches_of

        return batches_of(self.query(hql))

    def table_names(self) -> set[str]:
        return set(self._session.tables())

    def properties(self, table: str) -> dict[str, str]:
        """Empty if there is no such table."""
        schema = self._session.tables().get(table)
        return self._session.properties(f"{schema}.{table}") if schema else {}

    def claim(self, catalog: Catalog) -> None:
        self._endpoint.cluster.check_storage()
        reads_in_place = bool(self._endpoint.cluster.logs)
        claim_schema(self._session, site_id(self._site), catalog, reads_in_place)

    def prepare_build(self, job: Job) -> DbtTarget:
        cluster = self._endpoint.cluster
        forbidden = (
            cluster.transform == "auto" and job.settings.hive and transform_refusal(self._session)
        )
        if forbidden:
            say(f"TRANSFORM is {forbidden}, so the lines are parsed here.")
        variables = stage(
            self._site,
            cluster,
            job,
            self._warehouse.logs_in_place(),
            parse_here=bool(forbidden) or not cluster.transform,
        )
        variables |= {"is_built_by_a_site": True, "internal_schema": cluster.internal_schema}
        return DbtTarget("hive", self._endpoint.environment(), variables)

    def publish(self) -> None:
        """Hive shows each table as soon as it is written."""


@contextmanager
def reach(site: Site) -> Iterator[Endpoint]:
    """The site's cluster, or else its own server. With no site, plain dbt's variables serve."""
    if cluster := read_settings(site).hive:
        yield Endpoint.of(cluster)
    elif not site.exists and Endpoint.is_in_environment():
        yield Endpoint.from_environment()
    else:
        site.check()
        with LocalServer(site).in_use() as endpoint:
            yield endpoint


class HiveWarehouse:
    keeps_last_build = False

    def __init__(self, site: Site) -> None:
        self._site = site
        self._cluster = read_settings(site).hive

    def exists(self) -> bool:
        return bool(self._cluster) or LocalServer(self._site).has_warehouse()

    def stamp(self, *, may_connect: bool) -> str | None:
        if self._cluster is None:
            return LocalServer(self._site).stamp()
        if not may_connect:
            return None
        with self.open() as hive:
            tables = sorted(hive.table_names())
            places = [hive.properties(name).get(key) for name, key in _LAST_STATES.items()]
        return digest([repr(tables), repr(places)])

    @cached_property
    def _in_place(self) -> list[InPlaceFile]:
        cluster = self._cluster
        return list_in_place(self._site, cluster) if cluster and cluster.logs else []

    def logs_in_place(self) -> list[InPlaceFile]:
        return self._in_place

    @contextmanager
    def kept_ready(self) -> Iterator[None]:
        server = LocalServer(self._site)
        with ExitStack() as stack:
            is_up = self._cluster or ((running := server.running()) and running.stays)
            if server.has_warehouse() and not is_up:
                require_client()
                server.up()
                stack.callback(server.down)
            yield

    def delete_old_files(self) -> None:
        """Hive deletes them as it writes the new ones."""

    def discard(self) -> None:
        if (server := LocalServer(self._site)).folder.exists():
            server.down()
            shutil.rmtree(server.folder)
        if self._cluster:
            say(
                "The cluster still has its copy; `hivetrail run --engine hive` brings it into line."
            )

    @contextmanager
    def open(self) -> Iterator[Hive]:
        require_client()
        with reach(self._site) as endpoint, connect(endpoint) as session:
            session.create_schema()
            session.execute(f"use {session.database}")
            yield Hive(self._site, endpoint, session, self)

    @contextmanager
    def open_as_guest(self) -> Iterator[Hive | None]:
        """For tables that the site has not built. It creates nothing, and needs no site at all."""
        with ExitStack() as stack:
            if self._cluster is None and Endpoint.is_in_environment():
                endpoint = Endpoint.from_environment()
            elif self.exists():
                endpoint = stack.enter_context(reach(self._site))
            else:
                yield None
                return
            session = stack.enter_context(connect(endpoint))
            if session.database in session.schemas():
                session.execute(f"use {session.database}")
            yield Hive(self._site, endpoint, session, self)
