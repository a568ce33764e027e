"""Fills in the settings that a site leaves to be found, and says what was found."""

import json
from collections.abc import Iterator
from typing import Any

from .loading.blocks import LogStream
from .loading.catalog import Catalog, RawFile
from .settings.file import remember, settle
from .settings.schema import Settings
from .site import Site
from .terminal import say
from .workspace import Rows

FOUND = ("timezone", "hosts", "asset_paths")
SAMPLE_BYTES = 12 << 20
SAMPLED_FILES = 4


def samples_of(files: list[RawFile]) -> Iterator[Any]:
    """Every line of a small site, and the starts of a few evenly spaced files of a large one."""
    from .settings.inference import Sample

    if sum(file.lines for file in files) > 50_000:
        larger = [
            file for file in files if file.lines * 2 * len(files) >= sum(f.lines for f in files)
        ]
        files = larger[:: -(-len(larger) // SAMPLED_FILES)]
    share = SAMPLE_BYTES // min(len(files) or 1, SAMPLED_FILES)
    for file in files:
        with file.path.open("rb") as raw, LogStream(raw, is_clipped=True) as stream:
            data = stream.read(share)
        whole = data[: data.rfind(b"\n")] if len(data) == share else data.removesuffix(b"\n")
        yield Sample(str(file.path), whole)


def complete_settings(
    site: Site, catalog: Catalog, given: dict[str, Any], sources: Rows
) -> Settings:
    from .settings import inference

    missing = [name for name in FOUND if name not in given]
    files = catalog.raw_files()
    if not missing or not files:
        return settle(site, given)
    samples = list(samples_of(files))
    options = settle(site, given).parser_options(sources)
    found: dict[str, Any] = {}
    if "timezone" in missing:
        found["timezone"] = inference.infer_timezone(samples, options)
    if missing != ["timezone"]:
        rows = inference.people_requests(samples, options)
        hosts = options.hosts if "hosts" in given else inference.infer_hosts(rows, options)
        found |= {"hosts": hosts, "asset_paths": inference.infer_asset_paths(rows, hosts)}
    found = {name: found[name] for name in missing}
    settings = settle(site, given | found)

    is_enough = sum(file.lines for file in files) >= inference.ENOUGH_LINES
    settled = {name: value for name, value in found.items() if is_enough or name == "timezone"}
    provisional = {name: value for name, value in found.items() if name not in settled}
    if settled:
        remember(site, settled)
        say(f"Found {_describe(settled)}; saved in {site.settings_file}.")
    if provisional:
        say(
            f"Found {_describe(provisional)}; each run looks again until the site has "
            f"{inference.ENOUGH_LINES:,} lines."
        )
    catalog.set_facts(provisional=json.dumps(provisional))
    return settings


def last_settings(site: Site, catalog: Catalog, given: dict[str, Any]) -> Settings:
    """The given settings, with what the last run found for the rest."""
    return settle(site, json.loads(catalog.fact("provisional") or "{}") | given)


def _describe(found: dict[str, Any]) -> str:
    return ", ".join(
        f"{name} {value if isinstance(value, str) else ' '.join(value) or 'none'}"
        for name, value in found.items()
    )
