"""A session on a HiveServer2, through impyla, the client that dbt-hive uses."""

import importlib.util
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from hivetrail.engines.interface import Result
from hivetrail.errors import HivetrailError, QueryError, first_line
from hivetrail.settings.cluster import INTERNAL_SUFFIX, PASSWORD_VARIABLE, Address, Cluster

_VARIABLES = {
    name: f"HIVETRAIL_HIVE_{name.upper()}"
    for name in (
        *("host", "port", "schema", "auth", "user", "kerberos_service", "keytab"),
        *("zookeeper", "zookeeper_namespace"),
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
        found = {name: os.environ.get(variable) for name, variable in _VARIABLES.items()}
        given = {name: value for name, value in found.items() if value}
        try:
            return cls.of(
                Cluster.model_validate(
                    given if "zookeeper" in given else {"host": "127.0.0.1"} | given
                )
            )
        except ValidationError as error:
            problem = error.errors()[0]
            name = _VARIABLES.get(str(problem["loc"][0])) if problem["loc"] else "HIVETRAIL_HIVE_*"
            raise HivetrailError(f"{name} is wrong: {problem['msg']}.") from None

    @staticmethod
    def is_in_environment() -> bool:
        return any(os.environ.get(_VARIABLES[name]) for name in ("host", "zookeeper"))

    def environment(self) -> dict[str, str]:
        """The variables that profiles.yml reads."""
        cluster = self.cluster
        given = cluster.model_dump(by_alias=True) | {"tls": str(cluster.tls).lower()}
        given |= {"host": ",".join(cluster.host), "zookeeper": ",".join(cluster.zookeeper)}
        given["ca_cert"] = cluster.tls and cluster.ca_cert  # it may be for WebHDFS alone
        variables = {variable: str(given[name] or "") for name, variable in _VARIABLES.items()}
        return variables | {PASSWORD_VARIABLE: self.password}


def require_client() -> None:
    if importlib.util.find_spec("impala") is None:
        raise HivetrailError(
            "Hive support is not installed; install hivetrail with its `hive` extra, as the README "
            "shows, or use --engine duckdb."
        )


class Session:
    def __init__(self, cursor: Any, cluster: Cluster, server: Address) -> None:
        self._cursor, self.server = cursor, server
        self.database, self.internal_database = cluster.database, cluster.internal_database

    def schemas(self) -> set[str]:
        return {name for (name,) in self.execute("show databases").rows}

    def create_schema(self) -> None:
        # Creating takes a privilege that using does not.
        for name in sorted({self.database, self.internal_database} - self.schemas()):
            self.execute(f"create database {name}")

    def tables(self) -> dict[str, str]:
        """The schema of each of the warehouse's tables, by the table's name."""
        present = self.schemas()
        return {
            name: schema
            for schema in (self.database + INTERNAL_SUFFIX, self.database)
            if schema in present
            for (name,) in self.execute(f"show tables in {schema}").rows
        }

    def properties(self, table: str) -> dict[str, str]:
        return {row[0]: row[1] for row in self.execute(f"show tblproperties {table}").rows}

    def execute(self, hql: str) -> Result:
        with _explained():
            self._cursor.execute(hql)
            if not self._cursor.has_result_set:
                return Result([], [])
            described = self._cursor.description
            types = [
                f"decimal({digits},{scale})" if kind == "DECIMAL" else kind.lower()
                for _, kind, _, _, digits, scale, _ in described
            ]
            return Result([column[0] for column in described], self._rows(), types)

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
    from hivetrail.engines.hive.transport import open_session

    connection, cursor, server = open_session(
        endpoint.cluster, endpoint.password, {"hive.resultset.use.unique.column.names": "false"}
    )
    try:
        yield Session(cursor, endpoint.cluster, server)
    finally:
        with suppress(Exception):  # the server may be gone
            cursor.close()
            connection.close()
