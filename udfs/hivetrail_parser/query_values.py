"""Tells whether any rule reads the values in a URL's query.

Crawlers make endless URLs that differ only in values which no rule reads, such as `/?filter=1` and
`/?filter=2`. These are classified once, as `/?filter=`. A new rule that reads a value must be known
here too; tests/parser/test_query_values.py compares the results with and without this short cut.
"""

import re

from . import hints, tags
from .options import Options
from .patterns import compile_globs

_VALUE = re.compile(r"=[^&]+")


class QueryValues:
    def __init__(self, options: Options) -> None:
        kept = options.keep_query
        names = [*options.search_parameters, *(kept if isinstance(kept, list) else [])]
        cues = [*hints.QUERY_CUES, *tags.query_cues(options), *(f"{n.lower()}=" for n in names)]
        self._has_cue = re.compile("" if kept is True else "|".join(map(re.escape, cues))).search
        patterns = [
            *(options.built_in("exclude_pages") + options.exclude_pages),
            *(options.built_in("asset_paths") + options.asset_paths),
            *options.page_rewrites,
        ]
        self._fits_pattern = compile_globs(p for p in patterns if "?" in p).match

    def may_be_read(self, path: str, query: str) -> bool:
        return bool(
            self._has_cue(query.lower())
            or self._fits_pattern(f"{path}?{query}")
            or path.endswith(".json")
        )


def without_values(query: str) -> str:
    return _VALUE.sub("=", query)
