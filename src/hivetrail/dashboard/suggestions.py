"""Suggests goals to a site that has none, from the forms, pages and events that people reach."""

import json
import re

from hivetrail_parser.builtin import ADMIN_PAGES
from hivetrail_parser.patterns import Patterns
from hivetrail_parser.scrubbing import scrub

from hivetrail.dashboard.queries import Row

MOST_SUGGESTIONS = 10


def suggest_goals(candidates: list[Row]) -> list[Row]:
    """Each has its `pattern`, how many `visitors` reached it, and the `line` for hivetrail.yml."""
    admin, names, found = Patterns(ADMIN_PAGES.split()), set[str](), []
    for row in candidates:
        pattern = row["pattern"]
        if _is_plain(pattern) and not admin.match(re.sub(r"^POST |[?].*", "", pattern), None):
            names.add(name := _unused(_name_for(pattern), names))
            line = f"{name}: {{match: {json.dumps(pattern, ensure_ascii=False)}}}"
            found.append(row | {"line": line})
    return found[:MOST_SUGGESTIONS]


def _is_plain(pattern: str) -> bool:
    """Strangers choose the paths, and the owner will paste this into the settings."""
    is_valid = re.fullmatch(r"(?:POST )?/[\w./*?=~+-]*|event:[\w .:/-]+", pattern)
    is_too_wide = re.fullmatch(r"(?:POST )?/[*][/*]*", pattern)
    return bool(is_valid) and not is_too_wide and scrub(pattern) == pattern


def _name_for(pattern: str) -> str:
    words = re.findall(r"[a-z][a-z_-]+", re.sub(r"^POST |^event:|\.\w{2,4}\b", "", pattern).lower())
    name = words[-1].replace("-", "_") if words else "goal"
    return "goal" if name in ("true", "false", "null") else name


def _unused(name: str, taken: set[str]) -> str:
    return next(n for n in (name, *(f"{name}_{i}" for i in range(2, 102))) if n not in taken)
