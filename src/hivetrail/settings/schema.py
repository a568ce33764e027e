"""The settings in hivetrail.yml, checked. Their defaults are the vars in dbt_project.yml."""

import ipaddress
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from hivetrail_parser.addresses import parse_address
from hivetrail_parser.clock import find_zone
from hivetrail_parser.formats import declared_format
from hivetrail_parser.formats.fields import FIELDS
from hivetrail_parser.options import Options
from hivetrail_parser.urls import host_name, split_url
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    create_model,
    model_validator,
)

from hivetrail.files import cache_folder
from hivetrail.project import columns_of, default_settings, default_vars, digest
from hivetrail.settings.cluster import Cluster

# The day windows in macros/build/days.sql hold only while a gap is well under a day.
MAX_GAP_SECONDS = 12 * 3600
MAX_ENTRIES = 2000
MAX_DIMENSIONS = 10
AttributionModel = Literal["last", "first", "linear"]
ATTRIBUTION_MODELS: tuple[str, ...] = get_args(AttributionModel)


def _fitting(pattern: str, expected: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text, re.DOTALL):
            raise ValueError(f"{text!r} is not {expected}")
        return text

    return AfterValidator(check)


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | dict) else [] if value is None else [value]


def _comma_separated(value: Any) -> Any:
    return [part.strip() for part in value.split(",")] if isinstance(value, str) else _listed(value)


def _zone(value: Any) -> str:
    name = f"{value:+}" if type(value) is int else str(value).strip()  # YAML reads +0800 as 800
    name = "UTC" if name.upper() in ("UTC", "Z") else name
    find_zone(name)
    return name


def _host(text: str) -> str:
    name = split_url(text).host or host_name(text.removeprefix("*.").lstrip("."))
    if name is None:
        raise ValueError(f"{text!r} is not a host name")
    return name.encode("idna").decode()


def _host_pattern(text: str) -> str:
    return text if "*" in text.removeprefix("*.") else _host(text)


def _network(text: str) -> str:
    if re.search(r"[A-Za-z]", text) and ":" not in text and parse_address(text):
        return text
    ipaddress.ip_network(text, strict=False)
    return text


def _log_format(text: str, so_far: ValidationInfo) -> str:
    dimensions = so_far.data.get("dimensions", {}).values()
    try:
        declared_format(text, [one.field for one in dimensions if one.field])
    except re.error:
        raise ValueError("the format's time has a part twice") from None
    return text


def _status(text: str) -> str:
    first, _, last = text.partition("-")
    if last and first > last:
        raise ValueError(f"{text!r} runs backwards")
    return text


def _keep_query(value: Any) -> Any:
    words = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
    if isinstance(value, bool | str) and str(value).lower() in words:
        return words[str(value).lower()]
    names = _comma_separated(value)
    if not isinstance(names, list) or not all(isinstance(name, str) and name for name in names):
        raise ValueError("it takes true, false or a list of parameter names")
    return names


def _segment(text: str, so_far: ValidationInfo) -> str:
    from hivetrail.settings.segments import checked_condition

    return checked_condition(text, tuple(so_far.data.get("dimensions", ())))


def _currency(text: str) -> str:
    from babel.numbers import is_currency

    if not is_currency(code := text.strip().upper()):
        raise ValueError(f"{text!r} is not an ISO 4217 code such as EUR or USD")
    return code


def _not_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("it takes a number")
    return value


Many = (BeforeValidator(_listed), Field(max_length=MAX_ENTRIES))
Words = (BeforeValidator(_comma_separated), Field(max_length=MAX_ENTRIES))
Count = Annotated[int, BeforeValidator(_not_boolean)]
Name = Annotated[str, _fitting(r"[^\x00-\x1f]{1,200}", "a name of 1 to 200 characters")]
Pattern = Annotated[str, _fitting(r"[/*].{0,1000}", "a pattern, which starts with / or *")]
Action = Annotated[
    str,
    _fitting(
        r"(?:[A-Za-z]+ +)?[/*].{0,1000}|event: *(?!(?:view|leave)$)[\w*][\w .:/*-]{0,63}",
        "a pattern such as /cart, POST /order or event:signup",
    ),
]
Actions = Annotated[list[Action], BeforeValidator(_listed), Field(min_length=1, max_length=100)]
ParameterName = Annotated[str, _fitting(r"[^\s&=#?]{1,100}", "the name of a query parameter")]
Extension = Annotated[
    str, AfterValidator(lambda text: text.lstrip("*.")), _fitting(r"[\w.+-]+", "an extension")
]
Status = Annotated[
    str,
    _fitting(r"\*|[1-9]\d\d(?:-[1-9]\d\d)?", 'a status, a range such as "200-299", or "*"'),
    AfterValidator(_status),
]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class BotRules(Strict):
    robots_txt: bool
    no_assets: bool
    pages_per_day: Count = Field(ge=1)
    fast_pages: Count = Field(ge=2)
    pages_per_minute: float = Field(gt=0, le=1e9)
    probe_requests: Count = Field(ge=1)
    probe_error_share: float = Field(gt=0, le=1)

    @model_validator(mode="before")
    @classmethod
    def _with_defaults(cls, given: Any) -> Any:
        return default_settings()["bot_rules"] | given if isinstance(given, dict) else given


class PageGroup(Strict):
    type: Literal["navigation", "function", "content"] = "content"
    pages: Annotated[list[Pattern], *Many]


class Goal(Strict):
    match: Actions
    value: float = Field(0, ge=0, le=1e9)
    value_from: ParameterName | None = None
    once_per: ParameterName | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_pattern(cls, given: Any) -> Any:
        return {"match": given} if isinstance(given, str | list) else given


class Dimension(Strict):
    parameter: ParameterName | None = None
    cookie: Annotated[str, _fitting(r"[\w.$-]{1,100}", "the name of a cookie")] | None = None
    field: Annotated[str, _fitting(r"[^\x00-\x1f]{1,100}", "the name of a field")] | None = None

    @model_validator(mode="after")
    def _with_one_source(self) -> "Dimension":
        if sum(map(bool, (self.parameter, self.cookie, self.field))) != 1:
            raise ValueError("it takes one of parameter, cookie and field, as in {parameter: plan}")
        return self


def _not_taken(name: str) -> str:
    if name in columns_of("visits") or name in default_vars()["reserved_names"]:
        raise ValueError(f"the tables already use the name {name}; choose another")
    return name


DimensionName = Annotated[
    str,
    _fitting(r"[a-z][a-z0-9_]{0,31}", "a name of small letters, digits and _, such as plan"),
    AfterValidator(_not_taken),
]


class _Settings(Strict):
    """A setting is listed here if it needs a closer check than that of its default's type."""

    engine: Literal["duckdb", "hive"] = "duckdb"
    hive: Cluster | None = None
    report_language: Literal["en", "zh"] = "en"
    currency: Annotated[str, AfterValidator(_currency)] | None = None
    # log_format and segments are checked against these, so they come first.
    dimensions: dict[DimensionName, Dimension] = Field(max_length=MAX_DIMENSIONS)
    beacon_path: Annotated[str, _fitting(r"/[\w.~/-]{1,100}", "a path such as /_ht")]
    hosts: Annotated[list[Annotated[str, AfterValidator(_host)]], *Words]
    timezone: Annotated[str, BeforeValidator(_zone)]
    log_format: Annotated[list[Annotated[str, AfterValidator(_log_format)]], *Many]
    json_fields: dict[
        Annotated[str, _fitting("|".join(FIELDS), "one of " + ", ".join(FIELDS))], str
    ]
    trusted_proxies: Annotated[list[Annotated[str, AfterValidator(_network)]], *Words]
    visitor: Annotated[
        str, _fitting(r"ip_agent|ip|user|cookie:[\w.$-]+", "ip_agent, ip, user or cookie:NAME")
    ]
    visit_gap_seconds: Count = Field(ge=1, le=MAX_GAP_SECONDS)
    last_page_seconds: Count = Field(ge=0, le=86400)
    background_seconds: Count = Field(ge=0, le=3600)
    page_methods: Annotated[list[Annotated[str, _fitting(r"\*|[A-Za-z_-]+", "a method")]], *Words]
    page_statuses: Annotated[list[Status], *Words]
    asset_extensions: Annotated[list[Extension], *Words]
    download_extensions: Annotated[list[Extension], *Words]
    asset_paths: Annotated[list[Pattern], *Many]
    # A CSV log may name its pages without a slash.
    include_pages: Annotated[list[str], *Many]
    exclude_pages: Annotated[list[str], *Many]
    exclude_ips: Annotated[list[Annotated[str, AfterValidator(_network)]], *Words]
    keep_query: Annotated[bool | list[str], BeforeValidator(_keep_query)]
    exclude_agents: Annotated[
        list[Annotated[str, _fitting(r".*[^* ].*", "part of an agent")]], *Many
    ]
    exclude_referrers: Annotated[list[Annotated[str, AfterValidator(_host_pattern)]], *Words]
    page_rewrites: dict[Pattern, Pattern] = Field(max_length=200)
    date_order: Literal["dmy", "mdy"] | None
    keep_personal_days: Annotated[Count, Field(ge=1, le=36500)] | None
    search_parameters: Annotated[list[str], *Words]
    attribution_model: AttributionModel
    attribution_days: Count = Field(ge=1, le=365)
    builtin_rules: bool
    count_bots: bool
    bot_rules: BotRules
    page_groups: dict[Name, PageGroup] = Field(max_length=200)
    goals: dict[Name, Goal] = Field(max_length=200)
    funnels: dict[Name, Annotated[list[Actions], Field(min_length=2, max_length=16)]] = Field(
        max_length=200
    )
    segments: dict[Name, Annotated[str, AfterValidator(_segment)]] = Field(max_length=200)
    geoip_database: Path | None

    @property
    def reads_in_place(self) -> bool:
        return bool(self.hive and self.hive.logs)

    @property
    def has_revenue(self) -> bool:
        """Whether any goal can have a value."""
        return any(
            goal.value or goal.value_from or any(p.startswith("event:") for p in goal.match)
            for goal in self.goals.values()
        )

    def dbt_vars(self) -> dict[str, Any]:
        return self.model_dump(
            mode="json", exclude={"engine", "hive", "report_language", "currency", "geoip_database"}
        )

    def parser_options(self, sources: list[list[str | None]]) -> Options:
        given = self.dbt_vars() | {"sources": sources, "geoip_database": None}
        names = [*default_vars()["parser_defaults"], "sources"]
        return Options(click_ids=default_vars()["click_ids"], **{n: given[n] for n in names})

    def geoip_link(self) -> Path:
        """The place database under a plain name that changes when the file does."""
        assert self.geoip_database is not None
        status = self.geoip_database.stat()
        mark = digest(map(str, (self.geoip_database, status.st_size, status.st_mtime_ns)))
        link = cache_folder() / f"places-{mark}{self.geoip_database.suffix.lower()}"
        if not link.is_symlink():
            link.symlink_to(self.geoip_database)
        return link


if TYPE_CHECKING:
    Settings = _Settings
else:
    Settings = create_model(
        "Settings",
        __base__=_Settings,
        **{
            name: Annotated[list[str], *Many] if isinstance(default, list) else type(default)
            for name, default in default_settings().items()
            if name not in _Settings.model_fields
        },
    )
