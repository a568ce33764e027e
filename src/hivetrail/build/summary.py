"""What a finished build holds: the check that every line is accounted for, and a short summary."""

import json
import time
from collections import Counter
from datetime import date, timedelta
from typing import Any

from hivetrail.build.status import describe_days, describe_outcomes
from hivetrail.cli.output import table_text
from hivetrail.engines.interface import Engine, Job
from hivetrail.errors import HivetrailError
from hivetrail.settings.schema import Settings
from hivetrail.site.catalog import Catalog
from hivetrail.terminal import counted, say

UNDATED = "0000-00-00"
_CURE = "`hivetrail run --full-refresh` builds the tables afresh"
_TOP_PAGES = """
    select page, sum(pv) as pv from mart_pages_daily group by page order by pv desc, page limit 5
"""
_REJECTS = """
    select reason, line_count, source_file, line_number, raw_line
    from (
        select
            ods_rejects.*,
            count(*) over (partition by reason) as line_count,
            row_number() over (partition by reason order by source_file, line_number) as place
        from ods_rejects
    ) as numbered
    where place <= 3
    order by line_count desc, reason, source_file, line_number
"""


def _rows(engine: Engine, hql: str) -> list[tuple[Any, ...]]:
    return list(engine.query(hql).rows)


def check_lines(engine: Engine, job: Job) -> None:
    loaded = sum(file.lines for file in job.files)
    if job.in_place:  # the build has counted those files' lines before and after parsing them
        ledger = _rows(engine, "select raw_file, source_file, line_count from load_files")
        if len({row[0] for row in ledger}) != len(job.files) + len(job.in_place):
            raise HivetrailError(f"Some files are missing from load_files; {_CURE}.")
        names = {str(file.path) for file in job.in_place}
        loaded += sum(count for _, name, count in ledger if name in names)
    accounted = sum(count for (count,) in _rows(engine, "select line_count from mart_line_audit"))
    if accounted != loaded:
        raise HivetrailError(
            f"The site holds {loaded:,} lines but the tables account for {accounted:,}; {_CURE}."
        )


def summarize(engine: Engine, catalog: Catalog, settings: Settings) -> str:
    """Also leaves the facts in the catalog, so that `status` needs no engine."""
    audit = _rows(engine, "select dt, outcome, line_count from mart_line_audit")
    outcomes: Counter[str] = Counter()
    for _, outcome, count in sorted(audit):
        outcomes[outcome] += count
    days = sorted({dt for dt, _, _ in audit} - {UNDATED})
    rejects: dict[str, dict[str, Any]] = {}
    for reason, count, *example in _rows(engine, _REJECTS) if outcomes["rejected"] else []:
        entry = rejects.setdefault(reason, {"reason": reason, "lines": count, "examples": []})
        entry["examples"].append(dict(zip(("source_file", "line_number", "raw_line"), example)))
    # A line dated in the future must not make a site look fresh for ever.
    [(newest,)] = _rows(
        engine,
        f"select max(epoch_ms) from ods_requests where dt >= '{_recent(days)}'"
        f" and epoch_ms <= {int(time.time() + 3600) * 1000}",
    )
    facts = {
        "days": days,
        "lines_in_place": outcomes.total() - catalog.line_count(),
        "outcomes": dict(outcomes.most_common()),
        "rejects": list(rejects.values()),
        "newest_request": newest and newest // 1000,
    }
    catalog.set_facts(contents=json.dumps(facts))
    point_out_unmatched(engine, settings)
    if not days:
        return "The site has no requests."

    [(uv, pv, visits)] = _rows(engine, "select count(*), sum(pageviews), sum(visits) from visitors")
    lines = [
        f"{describe_days(days)}, time zone {settings.timezone}",
        f"{counted(pv or 0, 'page view')} (PV), {counted(uv, 'visitor')} (UV), "
        + counted(visits or 0, "visit"),
    ]
    if pv:
        lines += ["", table_text(["Top pages", "views"], _rows(engine, _TOP_PAGES), 70)]
    return "\n".join([*lines, "", describe_outcomes(facts["outcomes"])])


def _recent(days: list[str]) -> str:
    """A day from which the newest request that is not in the future can be found."""
    yesterday = (date.today() - timedelta(2)).isoformat()
    return max((day for day in days if day <= yesterday), default=UNDATED)


def point_out_unmatched(engine: Engine, settings: Settings) -> None:
    if not settings.goals and not settings.funnels:
        return
    matched = _rows(engine, "select distinct goal, funnel, step from visit_matches")
    for name, goal in settings.goals.items():
        if (name, None, None) not in matched:
            say(f"The goal {name} ({', '.join(goal.match)}) matches nothing in any visit.")
    for name, steps in settings.funnels.items():
        for step, patterns in enumerate(steps, 1):
            if (None, name, step) not in matched:
                what = f"Step {step} of the funnel {name} ({', '.join(patterns)})"
                say(f"{what} matches nothing in any visit.")
