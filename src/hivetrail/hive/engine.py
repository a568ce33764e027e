"""Builds and queries a site on Hive."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..bundle import parser_archive
from ..engine import DbtTarget, Result
from ..loading.catalog import RawFile
from ..settings.file import read_settings
from ..settings.schema import Settings
from ..site import Site
from .connection import Endpoint, Session, connect, require_client
from .server import LocalServer


class Hive:
    def __init__(self, endpoint: Endpoint, session: Session) -> None:
        self._endpoint = endpoint
        self._session = session

    def query(self, hql: str) -> Result:
        return self._session.execute(hql.strip().rstrip(";"))

    def prepare_build(self, files: list[RawFile], settings: Settings) -> DbtTarget:
        variables = {
            "raw_files": {f"file://{file.path}": [file.size, file.lines] for file in files},
            "parser_archive": str(parser_archive()),
            "geoip_database": settings.geoip_database and str(settings.geoip_link()),
        }
        return DbtTarget("hive", self._endpoint.environment(), variables)


@contextmanager
def reach(site: Site) -> Iterator[Endpoint]:
    """The site's cluster, or else its own server."""
    if cluster := read_settings(site).hive:
        yield Endpoint.of(cluster)
    else:
        with LocalServer(site).in_use() as endpoint:
            yield endpoint


@contextmanager
def open_hive(site: Site) -> Iterator[Hive]:
    require_client()
    with reach(site) as endpoint, connect(endpoint) as session:
        session.create_schema()
        session.execute(f"use {session.database}")
        yield Hive(endpoint, session)
