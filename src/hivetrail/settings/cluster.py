"""The `hive` setting: how to reach a cluster."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

PASSWORD_VARIABLE = "DBT_ENV_SECRET_HIVE_PASSWORD"  # dbt scrubs variables named like this

Word = Annotated[str, Field(pattern=r"^[\w.@/:-]+$")]
Url = Annotated[str, Field(pattern=r"^[^\s;'\"{}*?]+$")]


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


class Cluster(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    host: Word
    port: int = Field(10000, ge=1, le=65535)
    database: str = Field("hivetrail", alias="schema", pattern=r"^[a-z][a-z0-9_]*$")
    auth: Literal["plain", "ldap", "kerberos"] = "plain"
    user: Word = "hivetrail"
    kerberos_service: Word = "hive"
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
        is_here = self.host in ("127.0.0.1", "localhost", "::1")
        if self.storage is None and (self.logs or not is_here):
            raise ValueError("it needs `storage`, such as webhdfs://namenode:9870/apps/hivetrail")
        if "@" in (self.storage or "").partition("://")[2].partition("/")[0].partition(":")[2]:
            raise ValueError("storage must hold no password; fsspec reads its own variables")
        return self
