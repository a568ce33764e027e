"""What visits can be listed and filtered by. A filter's value only ever becomes a literal."""

from collections import defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from hivetrail.errors import ChoiceError
from hivetrail.hql.syntax import literal

MOST_FILTERS = 40
# Each one's value for a row of `visits`. Empty text leaves the visit out of the list.
OF_VISIT = {
    **{name: name for name in ("channel", "source", "medium", "visitor_id")},
    **{name: f"coalesce({name}, '')" for name in ("campaign", "keyword", "host")},
    **{name: f"coalesce({name}, '(unknown)')" for name in ("device", "browser", "os", "country")},
    "city": "concat_ws(', ', city, region)",
    "assistant": "case when channel = 'ai' then source else '' end",
    "visitor_type": "case when is_new then 'new' else 'returning' end",
}
# Pages, which may be named with their host before them: the columns of both.
PAGES = {"entry_page": "host", "exit_page": "exit_host", "page": "host"}
# What a visit can have, and the table that says so.
_HELD_IN = {
    **dict.fromkeys(("page", "page_group", "search_term"), "pageviews"),
    **{"goal": "visit_goals", "funnel_step": "visit_funnels", "event": "events"},
}
NAMES = (*OF_VISIT, "entry_page", "exit_page", *_HELD_IN, "segment")


class Filter(NamedTuple):
    name: str
    value: str
    is_negated: bool = False


def values_of_visit(own: dict[str, str]) -> dict[str, str]:
    """OF_VISIT with the site's own dimensions, which `own` has by the names of their filters."""
    return OF_VISIT | {key: f"coalesce(`{name}`, '(unknown)')" for key, name in own.items()}


def condition(
    filters: list[Filter], values: dict[str, str], segments: dict[str, str], first: date, last: date
) -> str:
    """Over the visits of these days. Of one name's values any will do, and each name must fit."""
    if len(filters) > MOST_FILTERS:
        raise ChoiceError(f"There can be {MOST_FILTERS} filters at most; remove some.")
    groups: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for name, value, is_negated in filters:
        groups[name, is_negated].append(_test(name, value, values, segments))
    parts = []
    for (name, is_negated), tests in groups.items():
        test = " or ".join(f"({one})" for one in tests)
        if name in _HELD_IN:
            days = f"dt between '{first - timedelta(1)}' and '{last + timedelta(2)}'"
            held = f"select visit_id from {_HELD_IN[name]} where {days} and ({test})"
            parts.append(f"visit_id {'not in' if is_negated else 'in'} ({held})")
        else:
            parts.append(f"case when {test} then 0 else 1 end = 1" if is_negated else f"({test})")
    return " and ".join(parts)


def _test(name: str, value: str, values: dict[str, str], segments: dict[str, str]) -> str:
    if name == "segment":
        if value not in segments:
            known = ", ".join(segments) or "none"
            raise ChoiceError(f"There is no segment {value}; hivetrail.yml has {known}.")
        return segments[value]
    if name == "funnel_step":
        funnel, _, step = value.rpartition(":")
        if not (step.isascii() and step.isdecimal() and len(step) < 3):
            raise ChoiceError("A funnel's step is written as its name and number, as in buy:2.")
        return f"funnel = {literal(funnel)} and steps_reached >= {int(step)}"
    if name in PAGES:
        return f"{name} = {literal(value)} or concat({PAGES[name]}, {name}) = {literal(value)}"
    return f"{values.get(name, name)} = {literal(value)}"
