"""`hivetrail doctor`: tries each thing that a run needs from Hive."""

import re
import secrets
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from hivetrail.engines.hive.connection import Session, connect, require_client
from hivetrail.engines.hive.engine import reach
from hivetrail.engines.hive.in_place import list_in_place
from hivetrail.engines.hive.storage import Storage
from hivetrail.engines.hive.transform import transform_refusal
from hivetrail.errors import Exit, HivetrailError, QueryError
from hivetrail.hql.syntax import literal
from hivetrail.settings.cluster import Cluster
from hivetrail.settings.file import read_settings
from hivetrail.site.folder import Site
from hivetrail.terminal import counted, show

WORKER_PYTHON = (3, 10)
OLDEST_HIVE = (3, 1)


def _check(subject: str, attempt: Callable[[], str]) -> bool:
    try:
        show(f"ok    {subject}: {attempt()}")
    except HivetrailError as error:
        show(f"FAIL  {subject}: {error}")
        return False
    return True


def examine(site: Site) -> Exit:
    if not site.exists and not site.settings_file.exists():
        site.check()
    read_settings(site)
    with ExitStack() as stack:
        stack.enter_context(site.created("doctor"))
        doctor = Doctor(site, stack)
        if not _check("connection", doctor.connection):
            return Exit.FAILED
        checks = {
            "version": doctor.version,
            "schema": doctor.schema,
            "storage": doctor.storage,
            "TRANSFORM": doctor.transform,
            "workers' Python": doctor.python,
        }
        passed = [_check(subject, attempt) for subject, attempt in checks.items()]
    return Exit.OK if all(passed) else Exit.FAILED


class Doctor:
    _cluster: Cluster
    _session: Session

    def __init__(self, site: Site, stack: ExitStack) -> None:
        self._site, self._stack = site, stack
        self._parses_here = False

    def connection(self) -> str:
        require_client()
        endpoint = self._stack.enter_context(reach(self._site))
        self._cluster = cluster = endpoint.cluster
        self._session = self._stack.enter_context(connect(endpoint))
        tls = "verified TLS" if cluster.tls else "no TLS"
        return f"{self._session.server}, {cluster.auth}, {cluster.transport}, {tls}"

    def version(self) -> str:
        [(text,)] = self._session.execute("select version()").rows
        if _version(text) < OLDEST_HIVE:
            raise HivetrailError(f"Hive {text.split()[0]} is too old; use 3.1 or 4.")
        return f"Hive {text.split()[0]}"

    def schema(self) -> str:
        names = " and ".join(sorted({self._cluster.database, self._cluster.internal_database}))
        try:
            self._session.create_schema()
        except QueryError as error:
            raise HivetrailError(
                f"{error} Have {names} created for {self._cluster.user}."
                + " Or set hive.internal_schema to false." * self._cluster.internal_schema
            ) from None
        return names

    def storage(self) -> str:
        self._cluster.check_storage()
        if self._cluster.storage is None:
            return "the server reads this machine's disk"
        storage, word = Storage(self._cluster), secrets.token_hex(8)
        path, table = storage.home / "doctor" / "probe", f"{self._cluster.database}.doctor_probe"
        with tempfile.NamedTemporaryFile("w") as probe:
            print(word, file=probe, flush=True)
            storage.upload(Path(probe.name), path)
        location = storage.location(path.parent)
        try:
            self._session.execute(f"drop table if exists {table}")
            self._session.execute(
                # A server may be set to delete an external table's folder with it.
                f"create external table {table} (line string) location {literal(location)}"
                " tblproperties ('external.table.purge' = 'false')"
            )
            seen = [line for (line,) in self._session.execute(f"select line from {table}").rows]
            self._session.execute(f"drop table {table}")
        except QueryError as error:
            raise HivetrailError(
                f"{error} Give Hive and {self._cluster.user} access to {location}."
            ) from None
        finally:
            storage.remove(path)
        if seen != [word]:
            raise HivetrailError(
                f"Hive does not see what is written to {self._cluster.storage} at {location}; set "
                "hive.filesystem to what Hive calls that file system, such as hdfs://name."
            )
        in_place = list_in_place(self._site, self._cluster)
        files = counted(len(in_place), "file")
        return f"Hive reads {storage.location(storage.home)}; {files} in hive.logs"

    def transform(self) -> str:
        refusal = transform_refusal(self._session)
        self._parses_here = bool(refusal) or not self._cluster.transform
        if refusal and self._cluster.transform is True:
            raise HivetrailError(f"{refusal}; set hive.transform to auto, to parse here.")
        state = refusal or "turned off"
        return f"{state}, so lines are parsed on this machine" if self._parses_here else "allowed"

    def python(self) -> str:
        if self._parses_here:
            return "not needed"
        python, needed = self._cluster.python, ".".join(map(str, WORKER_PYTHON))
        cure = f"install Python {needed} or later on every worker, or name it in hive.python"
        # A command cannot hold escapes, so the script goes in as the row.
        script = literal("import sys, zlib; sys.stdin.read(); print(sys.version.split()[0])")
        probe = f"select transform({script}) using '{python} -I -S -c exec(input())' as answer"
        try:
            [(text,)] = self._session.execute(probe).rows
        except (QueryError, ValueError):
            raise HivetrailError(f"A worker could not run {python}; {cure}.") from None
        if _version(text) < WORKER_PYTHON:
            raise HivetrailError(f"A worker's {python} is {text}; {cure}.")
        return f"{python} is {text} on the worker that was tried"


def _version(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", text)[:2]))
