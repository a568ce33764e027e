"""Builds and queries a site on Hive."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from hivetrail.engines.hive.connection import Endpoint, Session, connect, require_client
from hivetrail.engines.hive.server import LocalServer
from hivetrail.engines.hive.staging import stage
from hivetrail.engines.interface import DbtTarget, Job, Result
from hivetrail.errors import QueryError
from hivetrail.settings.file import read_settings
from hivetrail.site.folder import Site
from hivetrail.terminal import say


class Hive:
    def __init__(self, site: Site, endpoint: Endpoint, session: Session) -> None:
        self._site = site
        self._endpoint = endpoint
        self._session = session

    def query(self, hql: str) -> Result:
        return self._session.execute(hql.strip().rstrip(";"))

    def prepare_build(self, job: Job) -> DbtTarget:
        cluster = self._endpoint.cluster
        forbidden = (
            cluster.transform == "auto" and job.settings.hive and transform_refusal(self._session)
        )
        if forbidden:
            say("This Hive forbids TRANSFORM, so the lines are parsed here.")
        variables = stage(
            self._site, cluster, job, parse_here=bool(forbidden) or not cluster.transform
        )
        return DbtTarget("hive", self._endpoint.environment(), variables)


def transform_refusal(session: Session) -> str | None:
    """What the server says if its authorizer forbids scripts."""
    hooks = "".join(str(row) for row in session.execute("set hive.exec.pre.hooks").rows)
    guarded = "true" in str(list(session.execute("set hive.security.authorization.enabled").rows))
    if "DisallowTransform" not in hooks and not guarded:
        return None
    try:
        list(session.execute("select transform(1) using 'cat' as one").rows)
    except QueryError as error:
        if re.search("(?i)transform clause|disallow|permission denied", str(error)):
            return str(error)
        raise
    return None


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
        yield Hive(site, endpoint, session)
