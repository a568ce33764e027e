"""Fills in the settings that a site leaves to be found, and says what was found."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from hivetrail_parser.domains import parents

from hivetrail.build.workspace import Rows
from hivetrail.engines.interface import LogFile
from hivetrail.ingest.inputs.streams import LogStream
from hivetrail.settings.detect.hosts import infer_hosts
from hivetrail.settings.detect.pages import infer_asset_paths, infer_keep_query
from hivetrail.settings.detect.samples import ENOUGH_LINES, Sample, people_requests
from hivetrail.settings.detect.saved import remember
from hivetrail.settings.detect.time_zone import infer_timezone
from hivetrail.settings.file import settle
from hivetrail.settings.schema import Settings
from hivetrail.site.catalog import Catalog
from hivetrail.site.folder import Site
from hivetrail.terminal import say

FOUND = ("timezone", "hosts", "asset_paths", "keep_query")
SAMPLE_BYTES = 12 << 20
SAMPLED_FILES = 4


def _samples(files: Sequence[LogFile]) -> Iterator[Sample]:
    """Every line of a small site, and the starts of a few evenly spaced files of a large one."""
    total = sum(file.size for file in files)
    if total > SAMPLE_BYTES // 10:  # most are compressed about tenfold
        larger = [file for file in files if file.size * 2 * len(files) >= total]
        files = larger[:: -(-len(larger) // SAMPLED_FILES)]
    share = SAMPLE_BYTES // min(len(files) or 1, SAMPLED_FILES)
    for file in files:
        with file.open() as raw, LogStream(raw) as stream:
            data = stream.read(share)
        whole = data[: data.rfind(b"\n")] if len(data) == share else data.removesuffix(b"\n")
        yield Sample(file.name, whole)


def complete_settings(
    site: Site,
    catalog: Catalog,
    given: dict[str, Any],
    sources: Rows,
    in_place: Sequence[LogFile],
) -> Settings:
    wanted = FOUND if settle(site, given).builtin_rules else FOUND[:2]
    missing = [name for name in wanted if name not in given]
    files = catalog.raw_files()
    if not missing or not (files or in_place):
        return settle(site, given)
    samples = list(_samples([*files, *in_place]))
    options = settle(site, given).parser_options(sources)
    found: dict[str, Any] = {}
    if "timezone" in missing:
        found["timezone"] = infer_timezone(samples, options)
    if missing != ["timezone"]:
        rows = people_requests(samples, options)
        hosts = options.hosts if "hosts" in given else infer_hosts(rows, options)
        found |= {"hosts": hosts, "asset_paths": infer_asset_paths(rows, hosts)}
        found["keep_query"] = infer_keep_query(rows, hosts)
    found = {name: found[name] for name in missing}
    settings = settle(site, given | found)

    sampled = sum(sample.data.count(b"\n") for sample in samples) if in_place else 0
    is_enough = max(sampled, sum(file.lines for file in files)) >= ENOUGH_LINES
    settled = {name: value for name, value in found.items() if is_enough or name == "timezone"}
    provisional = {name: value for name, value in found.items() if name not in settled}
    if settled:
        remember(site, settled)
        say(f"Found {_describe(settled)}; saved in {site.settings_file}.")
    if provisional and json.dumps(provisional) != catalog.fact("provisional"):
        say(
            f"Found {_describe(provisional)}; each run looks again until the site has "
            f"{ENOUGH_LINES:,} lines."
        )
    catalog.set_facts(provisional=json.dumps(provisional))
    return settings


def new_candidates(catalog: Catalog, settings: Settings, sources: Rows) -> dict[str, list[str]]:
    """Hosts and asset paths that the latest lines suggest, and that the settings lack."""
    samples = list(_samples(catalog.latest_files()))
    options = settings.parser_options(sources)
    rows = people_requests(samples, options)
    hosts = infer_hosts(rows, options)
    found = {
        "hosts": [
            h
            for h in hosts
            if not any(h in parents(own) or own in parents(h) for own in settings.hosts)
        ],
        "asset_paths": infer_asset_paths(rows, settings.hosts),
    }
    return {name: values for name, values in found.items() if values}


def last_settings(site: Site, catalog: Catalog, given: dict[str, Any]) -> Settings:
    """The given settings, with what the last run found for the rest."""
    return settle(site, json.loads(catalog.fact("provisional") or "{}") | given)


def _describe(found: dict[str, Any]) -> str:
    return ", ".join(
        f"{name} {value if isinstance(value, str) else ' '.join(value or ['none'])}"
        for name, value in found.items()
    )
