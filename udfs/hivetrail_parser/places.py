"""Country, region and city of an address."""

from collections.abc import Callable
from typing import Any

from .addresses import Address
from .countries import block_locator, block_of
from .text import clean

Place = tuple[str | None, str | None, str | None]
NOWHERE: Place = (None, None, None)


class Places:
    def __init__(self, database: str | None) -> None:
        self._country = block_locator()
        self._details = open_database(database) if database else None

    def locate(self, address: Address) -> Place:
        if address.number is None or address.text is None:
            return NOWHERE
        country, region, city = self._details(address.text) if self._details else NOWHERE
        if country is None and (block := block_of(address.number)) is not None:
            country = self._country(block)
        return country, region, city


def open_database(path: str) -> Callable[[str], Place]:
    return _ip2region(path) if path.lower().endswith(".xdb") else _mmdb(path)


def _mmdb(path: str) -> Callable[[str], Place]:
    import maxminddb

    reader = maxminddb.open_database(path)
    ipv4_only = reader.metadata().ip_version == 4

    def name(entry: Any) -> str | None:
        return clean(entry.get("names", {}).get("en") if isinstance(entry, dict) else entry)

    def locate(ip: str) -> Place:
        found: Any = None if ipv4_only and ":" in ip else reader.get(ip)
        if not isinstance(found, dict):
            return NOWHERE
        # MaxMind and DB-IP nest their fields; IPinfo's files are flat.
        country = found.get("country_code") or found.get("country")
        region = (found.get("subdivisions") or [found.get("region")])[0]
        code = country.get("iso_code") if isinstance(country, dict) else country
        return clean(code), name(region), name(found.get("city"))

    return locate


def _ip2region(path: str) -> Callable[[str], Place]:
    from ip2region import searcher, util

    util.verify_from_file(path)
    version = util.version_from_header(util.load_header_from_file(path))
    if version is None:
        raise ValueError("not an ip2region file")
    index = searcher.new_with_vector_index(version, path, util.load_vector_index_from_file(path))

    def locate(ip: str) -> Place:
        if (":" in ip) != (version.byte_num == 16):
            return NOWHERE
        fields = [None if f == "0" else clean(f) for f in index.search(ip).split("|")]
        if len(fields) < 4:
            return NOWHERE
        # Files are country|province|city|isp, lately followed by a country code. The oldest
        # have five fields as well, but the second is an area and the last is the provider.
        last = fields[-1] or ""
        code = last if len(last) == 2 and last.isascii() and last.isupper() else None
        if len(fields) == 5 and code is None:
            return None, fields[2], fields[3]
        return code, fields[1], fields[2]

    return locate
