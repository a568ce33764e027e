"""What a finished build holds. It is left in the catalog, so that `status` needs no engine."""

import json
import time
from collections import Counter
from datetime import date, timedelta
from typing import Any

from hivetrail_parser.scrubbing import scrub_line

from hivetrail.engines.interface import Engine
from hivetrail.site.catalog import Catalog

UNDATED = "0000-00-00"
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


def note_contents(engine: Engine, catalog: Catalog) -> None:
    facts = find_contents(engine)
    facts["lines_in_place"] = max(sum(facts["outcomes"].values()) - catalog.line_count(), 0)
    catalog.set_facts(contents=json.dumps(facts))


def find_contents(engine: Engine) -> dict[str, Any]:
    audit = _rows(engine, "select dt, outcome, line_count from mart_line_audit")
    outcomes: Counter[str] = Counter()
    for _, outcome, count in sorted(audit):
        outcomes[outcome] += count
    days = sorted({dt for dt, _, _ in audit} - {UNDATED})
    rejects: dict[str, dict[str, Any]] = {}
    for reason, count, source_file, line_number, line in (
        _rows(engine, _REJECTS) if outcomes["rejected"] else []
    ):
        entry = rejects.setdefault(reason, {"reason": reason, "lines": count, "examples": []})
        entry["examples"].append(
            {
                "source_file": source_file,
                "line_number": line_number,
                "raw_line": scrub_line(line or ""),
            }
        )
    # A line dated in the future must not make a site look fresh for ever.
    [(newest,)] = _rows(
        engine,
        f"select max(epoch_ms) from ods_requests where dt >= '{_recent(days)}'"
        f" and epoch_ms <= {int(time.time() + 3600) * 1000}",
    )
    return {
        "days": days,
        "outcomes": dict(outcomes.most_common()),
        "rejects": list(rejects.values()),
        "newest_request": newest and newest // 1000,
    }


def _recent(days: list[str]) -> str:
    """A day from which the newest request that is not in the future can be found."""
    yesterday = (date.today() - timedelta(2)).isoformat()
    return max((day for day in days if day <= yesterday), default=UNDATED)


def read_contents(catalog: Catalog) -> dict[str, Any]:
    return dict(json.loads(catalog.fact("contents") or "{}"))
