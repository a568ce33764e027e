"""Why a visitor was taken for a person or a program, and what became of each of its lines."""

from datetime import date
from typing import Any

from hivetrail.build.person import Person
from hivetrail.build.reading import Built
from hivetrail.engines.interface import Engine, plain
from hivetrail.hql.syntax import literal
from hivetrail.settings.schema import Settings

MOST_DAYS, MOST_LINES = 50, 5000

_VISITORS = """
    select
        verdicts.*, bots.bot_rule, bots.crawler, changes.earlier_id, days.ip, days.requests,
        peers.visitors as group_visitors, peers.proven as group_proven, peers.human_share
    from int_verdicts as verdicts
    inner join (select distinct dt, visitor_id from int_request_counts where {chosen}) as chosen
        on verdicts.dt = chosen.dt and verdicts.visitor_id = chosen.visitor_id
    inner join int_visitor_days as days
        on verdicts.dt = days.dt and verdicts.visitor_id = days.visitor_id
    left join bot_days as bots on verdicts.dt = bots.dt and verdicts.visitor_id = bots.visitor_id
    left join int_address_changes as changes
        on verdicts.dt = changes.dt and verdicts.visitor_id = changes.visitor_id
    left join int_visitor_groups as peers
        on verdicts.dt = peers.dt and verdicts.visitor_group = peers.visitor_group
        and coalesce(days.host, '') = peers.host
    order by dt desc, visitor_id limit {limit}
"""
_LINES = """
    select
        dt, visitor_id, epoch_ms, requested_at, method, path, query, status, referrer, user_agent,
        kind, is_counted, is_redelivered, source_file, line_number
    from int_requests where {chosen}
    order by dt desc, visitor_id, epoch_ms, line_number limit {limit}
"""
_ROLES = """
    select activity.visitor_id, epoch_ms, method, path, query, status, activity.kind, role
    from (select * from int_activity where {chosen}) as activity
    left join int_background as background
        on activity.dt = background.dt and activity.visitor_id = background.visitor_id
        and activity.order_in_second = background.order_in_second
    order by epoch_ms desc, activity.order_in_second desc limit {limit}
"""
_SAME_REQUEST = ("visitor_id", "epoch_ms", "method", "path", "query", "status", "kind")
_ROLE_WORDS = {
    "repeat": "The same URL again within 2 seconds.",
    "reload": "The page reloaded itself.",
    "typing": "A search that was still being typed.",
    "poll": "Asked for again and again at a steady beat.",
    "call": "The page asked for it, and no person did.",
    "prefetch": "Fetched in case of a click, and never opened.",
    "embedded": "A page embeds it, so it is no download.",
    "reported": "A beacon reported this view, and counts in its place.",
    "view": "It turned out to be a page that was opened.",
}

Row = dict[str, Any]


def explain(engine: Engine, built: Built, person: Person, day: date | None) -> list[Row]:
    """An entry for each of the latest days and visitors, the earliest first."""
    chosen = person.condition(engine) + (f" and dt = '{day}'" if day else "")
    visitors = _rows(engine, _VISITORS, chosen, MOST_DAYS)
    if not visitors:
        return []
    chosen = " or ".join(
        f"(dt = {literal(row['dt'])} and visitor_id = {literal(row['visitor_id'])})"
        for row in visitors
    )
    roles: dict[tuple[Any, ...], list[str | None]] = {}
    for row in _rows(engine, _ROLES, chosen, MOST_LINES * 20):
        roles.setdefault(tuple(map(row.get, _SAME_REQUEST)), []).append(row["role"])
    seed, settings = built.seed("bot_signs"), built.settings()
    signs = {row["sign"]: row for row in _rows(engine, f"select * from {seed}", "", 0)}
    entries = {(row["dt"], row["visitor_id"]): _entry(row, signs) for row in reversed(visitors)}
    for line in _rows(engine, _LINES, chosen, MOST_LINES):
        entry = entries[line["dt"], line["visitor_id"]]
        same = roles.get(tuple(map(line.get, _SAME_REQUEST))) if line["is_counted"] else None
        entry["lines"].append(_line(line, same.pop() if same else None, entry, settings))
    return list(entries.values())


def _rows(engine: Engine, hql: str, chosen: str, limit: int) -> list[Row]:
    rows = engine.query(hql.format(chosen=chosen, limit=limit)).records()
    return [{name: plain(value) for name, value in row.items()} for row in rows]


def _entry(visitor: Row, signs: dict[str, Row]) -> Row:
    is_bot = visitor["bot_rule"] is not None
    return {
        "day": visitor["dt"],
        **{name: visitor[name] for name in ("visitor_id", "ip", "requests")},
        "verdict": "bot"
        if is_bot
        else "proven person"
        if visitor["is_proven"]
        else "presumed person",
        **{name: visitor[name] for name in ("bot_rule", "crawler", "score")},
        "carries_on_visit_of": visitor["earlier_id"],
        "signs": [
            {key: signs[name][key] for key in ("sign", "weight", "sentence")}
            for name in filter(None, visitor["signs"].split(","))
        ],
        "group": visitor["group_visitors"]
        and {
            "name": visitor["visitor_group"],
            "visitors": visitor["group_visitors"],
            "proven": visitor["group_proven"],
            "share_of_people_proven": visitor["human_share"] / 1000,
        },
        "lines": [],
    }


def _line(line: Row, role: str | None, entry: Row, settings: Settings) -> Row:
    """Its outcome is the one under which mart_line_audit counts it."""
    is_view = role == "view" or (line["kind"] == "page" and role is None)
    if not line["is_counted"]:
        outcome = "duplicate" if line["is_redelivered"] else line["kind"]
    elif entry["verdict"] == "bot" and not (settings.count_bots and is_view):
        outcome = "bot"
    else:
        outcome = (
            "pageview" if is_view else "background" if line["kind"] == "page" else line["kind"]
        )
    shown = ("requested_at", "method", "path", "query", "status", "referrer", "user_agent")
    return {
        **{name: line[name] for name in (*shown, "source_file", "line_number")},
        "outcome": outcome,
        "why": _ROLE_WORDS.get(role or ""),
    }
