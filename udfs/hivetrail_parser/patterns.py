"""Path patterns: `*` is the only wildcard, and a pattern with `?` also sees the query."""

import fnmatch
import re
from collections.abc import Iterable


def compile_globs(patterns: Iterable[str]) -> re.Pattern[str]:
    # fnmatch writes wildcards so that they cannot backtrack.
    literal = (pattern.replace("[", "[[]").replace("?", "[?]") for pattern in patterns)
    return re.compile("|".join(map(fnmatch.translate, literal)) or "(?!)")


class Patterns:
    def __init__(self, patterns: list[str]) -> None:
        paths = [p for p in patterns if "?" not in p]
        # Most of the default ones are plain endings, which a regular expression is slow to find.
        self._endings = tuple(p[1:] for p in paths if p.rfind("*") == 0)
        self._path = compile_globs(p for p in paths if p.rfind("*") != 0).match
        self._url = compile_globs(p for p in patterns if "?" in p).match

    def match(self, path: str, query: str | None) -> bool:
        return path.endswith(self._endings) or bool(
            self._path(path) or (query and self._url(f"{path}?{query}"))
        )
