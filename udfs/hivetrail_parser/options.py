"""The settings that decide how a line is parsed. Their defaults are in dbt_project.yml."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    timezone: str
    hosts: list[str]
    log_format: list[str]
    json_fields: dict[str, str]
    trusted_proxies: list[str]
    visitor: str
    page_methods: list[str]
    page_statuses: list[int | str]
    asset_extensions: list[str]
    download_extensions: list[str]
    asset_paths: list[str]
    include_pages: list[str]
    exclude_pages: list[str]
    exclude_ips: list[str]
    keep_query: bool | list[str]
    geoip_database: str | None
    # Rows of the referrer_sources seed: host, source, channel, keyword_parameters, legacy_charset.
    sources: list[list[str | None]]
