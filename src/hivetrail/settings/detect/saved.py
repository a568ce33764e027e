"""The settings that hivetrail has written into hivetrail.yml, as opposed to the user."""

import json
from pathlib import Path
from typing import Any

from hivetrail.files import replacing
from hivetrail.settings.file import edit, read_given
from hivetrail.site.folder import Site


def _record_file(site: Site) -> Path:
    return site.raw / "_found.json"  # beside the lines that they were found from


def _record(site: Site) -> dict[str, Any]:
    try:
        return dict(json.loads(_record_file(site).read_bytes()))
    except (FileNotFoundError, ValueError):
        return {}


def remember(site: Site, found: dict[str, Any]) -> None:
    site.raw.mkdir(exist_ok=True)
    with replacing(_record_file(site)) as draft:
        draft.write_text(json.dumps(_record(site) | found))
    edit(site, found)


def forget(site: Site) -> None:
    """Takes them out of the file, so that they are found again. One that was changed stays."""
    given = read_given(site)
    if ours := [name for name, value in _record(site).items() if given.get(name) == value]:
        edit(site, {}, ours)
    _record_file(site).unlink(missing_ok=True)
