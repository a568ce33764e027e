"""A session on a HiveServer2, through impyla, the client that dbt-hive uses."""

import importlib.util
import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from hivetrail.engines.interface import Result
from hivetrail.errors import HivetrailError, QueryError, first_line
from hivetrail.settings.cluster import PASSWORD_VARIABLE, Cluster

_VARIABLES = {
    name: f"HIVETRAIL_HIVE_{name.upper()}"
    for name in (
        *("host", "port", "schema", "auth", "user", "kerberos_service"),
        *("transport", "http_path", "tls", "ca_cert", "threads"),
    )
}


@dataclass(frozen=True)
class Endpoint:
    cluster: Cluster
    password: str = field(repr=False)

    @classmethod
    def of(cls, cluster: Cluster) -> "Endpoint":
        password = os.environ.get(PASSWORD_VARIABLE)
        if cluster.auth == "ldap" and not password:
            raise HivetrailError(f"LDAP needs a password; set {PASSWORD_VARIABLE}.")
        return cls(cluster, password or "no-password-given")

    @classmethod
    def from_environment(cls) -> "Endpoint":
        given = {name: os.environ.get(variable) for name, variable in _VARIABLES.items()}
        return cls.of(
            Cluster.model_validate({"host": "127.0.0.1"} | {k: v for k, v in given.items() if v})
        )

    def environment(self) -> dict[str, str]:
        """The variables that profiles.yml reads."""
        given = self.cluster.model_dump(by_alias=True) | {"tls": str(self.cluster.tls).lower()}
        variables = {variable: str(given[name] or "") for name, variable in _VARIABLES.items()}
        return variables | {PASSWORD_VARIABLE: self.password}


def require_client() -> None:
    if importlib.util.find_spec("impala") is None:
        raise HivetrailError(
            "Hive support is not installed; install hivetrail with its `hive` extra, as the README "
            "shows, or use --engine duckdb."
        )


class Session:
    def __init__(self, cursor: Any, database: str) -> None:
        self._cursor = cursor
        self.database = database

    def create_schema(self) -> None:
        # Creating takes a privilege that using does not.
        if (self.database,) not in self.execute("show databases").rows:
            self.execute(f"create database {self.database}")

    def execute(self, hql: str) -> Result:
        with _explained():
            self._cursor.execute(hql)
            if not self._cursor.has_result_set:
                return Result([], [])
            return Result([column[0] for column in self._cursor.description], self._rows())

    def _rows(self) -> Iterator[tuple[Any, ...]]:
        with _explained():
            while rows := self._cursor.fetchmany(10_000):
                yield from rows


def hive_cause(error: object) -> str:
    """The telling part of one of Hive's errors, which dbt-hive words as a lost connection."""
    text = str(error).replace("Unable to establish connection to Hive server: ", "")
    causes = re.findall(r"Caused by: (?:[\w.]+\.)?(.*)", text)
    return first_line(causes[-1] if causes else re.sub(r"(?s)^.*?FAILED: ", "", text))


@contextmanager
def _explained() -> Iterator[None]:
    from impala.error import Error
    from thrift.Thrift import TException

    try:
        yield
    except Error as error:
        raise QueryError(f"Hive could not run the query: {hive_cause(error)}.") from None
    except (TException, OSError, EOFError) as error:
        raise HivetrailError(
            f"The connection to Hive was lost ({first_line(error)}); run the command again."
        ) from None


@contextmanager
def connect(endpoint: Endpoint) -> Iterator[Session]:
    require_client()
    from hivetrail.engines.hive.transport import open_connection

    for library in ("impala", "thrift"):  # they log what they also raise
        logging.getLogger(library).setLevel(logging.CRITICAL + 1)
    cluster = endpoint.cluster
    try:
        connection = open_connection(cluster, endpoint.password)
        cursor = connection.cursor(
            configuration={"hive.resultset.use.unique.column.names": "false"}
        )
    except Exception as error:  # sockets, TLS, SASL and Thrift each have their own
        cause = first_line(error)
        cure = "check that it is running, and the `hive` setting"
        if "certificate" in cause.lower():
            cure = "set hive.ca_cert to the authority that signed for this very host name"
        raise HivetrailError(
            f"Cannot connect to Hive at {cluster.host}:{cluster.port} ({cause}); {cure}."
        ) from None
    try:
        yield Session(cursor, cluster.database)
    finally:
        with suppress(Exception):  # the server may be gone
            cursor.close()
            connection.close()
