"""Suggests goals to a site that has none, from the forms, pages and events that people reach."""

import json
import re
from collections.abc import Callable, Iterable
from datetime import date
from typing import Any

from hivetrail_parser.builtin import ADMIN_PAGES
from hivetrail_parser.patterns import Patterns
from hivetrail_parser.scrubbing import scrub

from hivetrail.hql.syntax import literal

MOST_SUGGESTIONS = 10
_ENDS_A_JOURNEY = (
    "(?i)(^|[^a-z])(thanks?|thankyou|danke|merci|gracias|grazie|obrigado|bedankt|success|confirmation"
    "|confirmed|order-?(received|placed|complete)|checkout|purchase|subscribed|registered)([^a-z]|$)"
)
# A part of a path that differs from order to order: one with a number, or one that was scrubbed.
_VARYING = "/([^/]*([0-9]{2}|[(])[^/]*|[0-9][^/]*)"
# A script such as /index.php does many things, and its first parameter says which.
_ACTION = "^[A-Za-z_-]{1,20}=[A-Za-z_/-]{1,40}(&|$)"
# A person sends a form once or twice, where a page's script posts again and again.
_CANDIDATES = """
    select pattern, count(*) as visitors
    from (
        select pattern, dt, visitor_id, count(*) as requests
        from (
            select
                activity.dt,
                activity.visitor_id,
                case
                    when kind = 'beacon' and event != 'view' then concat('event:', event)
                    else concat(
                        case when method = 'POST' then 'POST ' else '' end,
                        regexp_replace(coalesce(scrubbed_path, path), {varying}, '/*'),
                        case
                            when method = 'POST' and path rlike '^/$|[.]php$'
                                and query rlike {action}
                            then concat('?', split(query, '&')[0], '*') else ''
                        end
                    )
                end as pattern
            from int_activity as activity
            inner join (
                select distinct dt, visitor_id from pageviews
                where dt between '{first}' and '{last}'
            ) as people on activity.dt = people.dt and activity.visitor_id = people.visitor_id
            where
                activity.dt between '{first}' and '{last}' and kind != 'excluded' and case
                    when kind = 'beacon' and event != 'view' then event not in ('leave', 'outbound')
                    when method = 'POST' then referrer_url is not null
                        and referrer_url not like '%/wp-admin%'
                    else kind in ('page', 'beacon') and referrer_channel = 'internal'
                        and length(path) <= 80 and path rlike {ending}
                end
        ) as named
        group by pattern, dt, visitor_id
    ) as by_visitor
    group by pattern
    having sum(requests) <= count(*) * 5 and length(pattern) <= 100
    order by visitors desc, pattern
    limit 100
"""

Row = dict[str, Any]


def suggest_goals(ask: Callable[[str], Iterable[Row]], first: date, last: date) -> list[Row]:
    """Each has its `pattern`, how many `visitors` reached it, and the `line` for hivetrail.yml."""
    texts = {"varying": _VARYING, "action": _ACTION, "ending": _ENDS_A_JOURNEY}
    hql = _CANDIDATES.format(first=first, last=last, **{k: literal(v) for k, v in texts.items()})
    admin, names, found = Patterns(ADMIN_PAGES.split()), set[str](), []
    for row in ask(hql):
        pattern = row["pattern"]
        if _is_plain(pattern) and not admin.match(re.sub(r"^POST |[?].*", "", pattern), None):
            names.add(name := _unused(_name_for(pattern), names))
            line = f"{name}: {{match: {json.dumps(pattern, ensure_ascii=False)}}}"
            found.append({"pattern": pattern, "visitors": row["visitors"], "line": line})
    return found[:MOST_SUGGESTIONS]


def _is_plain(pattern: str) -> bool:
    """Strangers choose the paths, and the owner will paste this into the settings."""
    is_valid = re.fullmatch(r"(?:POST )?/[\w./*?=~+-]*|event:[\w .:/-]+", pattern)
    return bool(is_valid) and scrub(pattern) == pattern


def _name_for(pattern: str) -> str:
    words = re.findall(r"[a-z][a-z_-]+", re.sub(r"^POST |^event:|\.\w{2,4}\b", "", pattern).lower())
    name = words[-1].replace("-", "_") if words else "goal"
    return "goal" if name in ("true", "false", "null") else name


def _unused(name: str, taken: set[str]) -> str:
    return next(n for n in (name, *(f"{name}_{i}" for i in range(2, 102))) if n not in taken)
