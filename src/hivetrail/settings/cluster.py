"""The `hive` setting: how to reach a cluster."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from hivetrail.errors import HivetrailError

INTERNAL_SUFFIX = "_internal"
PASSWORD_VARIABLE = "DBT_ENV_SECRET_HIVE_PASSWORD"  # dbt scrubs variables named like this

Word = Annotated[str, Field(pattern=r"^[\w.@/:-]+$")]
Url = Annotated[str, Field(pattern=r"^[^\s;'\"{}*?]+$")]


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _split(value: Any) -> Any:
    return [part.strip() for part in value.split(",")] if isinstance(value, str) else value


Addresses = Annotated[list[Word], BeforeValidator(_split)]


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str, default_port: int) -> "Address":
        found = re.fullmatch(r"([^:]+):(\d{1,5})", text)
        return cls(found[1], int(found[2])) if found else cls(text, default_port)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class Cluster(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    host: Addresses = []  # of HiveServer2, tried in order
    zookeeper: Addresses = []  # or of the ZooKeeper in which the servers are registered
    zookeeper_namespace: Word = "hiveserver2"
    port: int = Field(10000, ge=1, le=65535)
    database: str = Field("hivetrail", alias="schema", pattern=r"^[a-z][a-z0-9_]*$")
    internal_schema: bool = True
    auth: Literal["plain", "ldap", "kerberos"] = "plain"
    user: Word = "hivetrail"
    kerberos_service: Word = "hive"
    keytab: Path | None = None
    transport: Literal["binary", "http"] = "binary"
    http_path: Word = "cliservice"
    tls: bool = False
    ca_cert: Path | None = None
    storage: Url | None = None  # an fsspec URL, for raw lines and the parser
    storage_tls: bool | None = None  # for WebHDFS, where it differs from `tls`
    filesystem: Url | None = None  # what Hive calls the same file system, if it needs telling
    logs: Annotated[list[Url], BeforeValidator(_listed)] = []  # folders there to read in place
    python: Word = "python3"
    transform: bool | Literal["auto"] = "auto"
    threads: int = Field(1, ge=1, le=32)

    @property
    def internal_database(self) -> str:
        """As macros/build/schemas.sql names it."""
        return self.database + INTERNAL_SUFFIX * self.internal_schema

    @property
    def servers(self) -> list[Address]:
        return [Address.parse(text, self.port) for text in self.host]

    def check_storage(self) -> None:
        """A build needs it, unless the server can read this machine's disk."""
        hosts = {server.host for server in self.servers}
        is_here = bool(hosts) and hosts <= {"127.0.0.1", "localhost", "::1"}
        if self.storage is None and (self.logs or not is_here):
            raise HivetrailError(
                "The `hive` setting needs `storage`, such as webhdfs://namenode:9870/apps/hivetrail."
            )

    @property
    def is_storage_secure(self) -> bool:
        wanted = self.tls if self.storage_tls is None else self.storage_tls
        return wanted or (self.storage or "").startswith("swebhdfs://")

    @model_validator(mode="before")
    @classmethod
    def _no_secrets(cls, given: Any) -> Any:
        if isinstance(given, dict) and "password" in given:
            raise ValueError(f"a password goes in the environment, as {PASSWORD_VARIABLE}")
        return given

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.ca_cert and not (self.tls or self.is_storage_secure):
            raise ValueError("ca_cert is of use only with tls: true")
        if bool(self.host) == bool(self.zookeeper):
            raise ValueError("it needs either `host` or `zookeeper`")
        if self.keytab and self.auth != "kerberos":
            raise ValueError("keytab is of use only with auth: kerberos")
        if "@" in (self.storage or "").partition("://")[2].partition("/")[0].partition(":")[2]:
            raise ValueError("storage must hold no password; fsspec reads its own variables")
        return self
