"""Works out the time zone and the site's hosts from a sample of its lines."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import tzlocal
from hivetrail_parser.batch import Parser
from hivetrail_parser.chunks import SUFFIX, Preface
from hivetrail_parser.clock import find_zone
from hivetrail_parser.domains import registrable_domain
from hivetrail_parser.files import RawFile
from hivetrail_parser.formats import Formats, LineReader
from hivetrail_parser.options import Options
from hivetrail_parser.referrers import Referrers
from hivetrail_parser.text import decode
from hivetrail_parser.urls import split_url

ENOUGH_LINES = 5000
# Platforms that give tenants subdomains, and that the Public Suffix List does not mark as such.
_SHARED = {
    *("wordpress.com", "medium.com", "substack.com", "tumblr.com", "weebly.com", "typepad.com"),
    *("livejournal.com", "sourceforge.net", "squarespace.com", "ghost.io", "amazonaws.com"),
    *("azure.com", "cnblogs.com", "csdn.net", "iteye.com", "gitee.io", "aliyuncs.com"),
}

Row = dict[str, Any]


@dataclass(frozen=True)
class Sample:
    """Whole lines from the start of a raw file."""

    name: str
    data: bytes


def infer_timezone(samples: list[Sample], options: Options) -> str:
    """This machine's zone if it fits the logged offsets, else the commonest of those."""
    formats = Formats(options)
    times = []
    for sample in samples:
        lines, header = decode(sample.data).split("\n"), None
        if sample.name.endswith(SUFFIX):
            header = Preface.decode(lines.pop(0)).header
        lines = lines[:20] + lines[20 :: len(lines) // 500 + 1]
        records, _, _ = LineReader(formats, header).read(lines, range(1, len(lines) + 1))
        times += [formats.clock.parse(record.time).at for record in records]
    times = [at for at in times if at.tzinfo]
    try:
        name = tzlocal.get_localzone_name() or "UTC"
        zone = find_zone(name)
    except (LookupError, ValueError):
        name, zone = "UTC", find_zone("UTC")
    if all(at.astimezone(zone).utcoffset() == at.utcoffset() for at in times):
        return name.removeprefix("Etc/") if name.endswith("UTC") else name
    minutes = _commonest(Counter(at.utcoffset() // timedelta(minutes=1) for at in times))  # type: ignore[operator]
    hours, rest = divmod(abs(minutes), 60)
    return f"{'-' if minutes < 0 else '+'}{hours:02}:{rest:02}" if minutes else "UTC"


def people_requests(samples: list[Sample], options: Options) -> list[Row]:
    """The sample's requests by browsers, in order of time."""
    parser = Parser(options.replace(geoip_database=None))
    rows: list[Row] = []
    for sample in samples:
        groups = RawFile(parser, sample.name).parse(sample.data).groups
        described = [[dict(zip(g.names, values)) for values in g.values] for g in groups]
        for codes in zip(*(group.codes for group in groups), strict=True):
            row: Row = {}
            for values, code in zip(described, codes):
                row |= values[code]
            if row["crawler"] is None and (row["event"] or (row["status"] or 0) < 400):
                rows.append(row)
    return sorted(rows, key=lambda row: row["epoch_ms"])


def infer_hosts(rows: list[Row], options: Options) -> list[str]:
    referrers = Referrers(options.replace(hosts=[]))

    def sites(hosts: Iterable[str | None]) -> Counter[str]:
        found: Counter[str] = Counter()
        for host, count in Counter(filter(None, hosts)).items():
            if referrers.known_source(host) is None:
                domain = registrable_domain(host)
                found[host if domain in _SHARED else domain] += count
        return found

    # A host that few requests name is a scanner's or a proxy's.
    logged = sites(row["host"] for row in rows)
    common = {host for host, count in logged.items() if count * 20 >= len(rows)}
    # Requests for other hosts are left out, so a small site whose pages browsers load is named too.
    loaded = sites(
        row["host"] for row in rows if row["path"] != "/" and row["host"] == row["referrer_host"]
    )
    if common:
        return sorted(common | {host for host, count in loaded.items() if count >= 3})
    embedding = sites(row["referrer_host"] for row in rows if row["kind"] == "asset")
    # With no assets logged, the site is the referrer that names pages which the visitor asked for.
    asked = {(row["client_id"], row["path"]) for row in rows if row["path"] != "/"}
    embedding = embedding or sites(
        row["referrer_host"]
        for row in rows
        if row["referrer"] and (row["client_id"], split_url(row["referrer"]).path) in asked
    )
    return [_commonest(embedding)] if embedding else []


def _commonest(counts: Counter[Any]) -> Any:
    return min(counts, key=lambda value: (-counts[value], value))
