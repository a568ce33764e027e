"""The chart library and the world map, which are other people's work and so not in git."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hivetrail.dashboard import packages
from hivetrail.errors import first_line
from hivetrail.files import cache_folder
from hivetrail.terminal import say

_BUILT_IN = Path(__file__).with_name("vendor")


class WorldMap(NamedTuple):
    licence: str
    outlines: dict[str, str]  # an SVG path on a sheet of 900 by 441, by ISO 3166 code


@cache
def _text_of(name: str) -> str | None:
    """hatch_build.py puts it in the package. For one that was built offline, the cache keeps it."""
    folder = _BUILT_IN if (_BUILT_IN / name).exists() else cache_folder()
    try:
        packages.unpack(name, folder, timeout=5)
    except OSError as error:
        say(f"Could not fetch {name} ({first_line(error)}), so its charts are left out.")
        return None
    return (folder / name).read_text("utf-8")


def chart_library() -> str | None:
    return _text_of(packages.CHARTS)


@cache
def world_map() -> WorldMap | None:
    if (text := _text_of(packages.MAP)) is None:
        return None
    licence, _, script = text.partition('"use strict"')
    return WorldMap(licence.strip(), dict(re.findall(r'(\w+):\{path:"([^"]+)"', script)))
