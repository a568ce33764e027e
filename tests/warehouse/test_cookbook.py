"""The cookbook's queries and the report's give the same answers on both engines."""

import re
from datetime import date

import pytest
from support import ROOT

from hivetrail.build.freshness import reading
from hivetrail.dashboard.selection import Choice
from hivetrail.dashboard.writing import write_report
from hivetrail.settings.file import read_settings

QUERIES = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/cookbook.md").read_text(), re.DOTALL)


@pytest.mark.parametrize("query", QUERIES, ids=range(len(QUERIES)))
def test_cookbook(scenario_site, query):
    answer = scenario_site("duckdb").query(query)
    assert answer
    assert scenario_site("hive").query(query) == answer


def test_report(scenario_site, tmp_path):
    choice = Choice(date(2025, 3, 1), date(2025, 7, 31), where="entry_page != 'it\\'s; ${x}'")
    for box in (scenario_site("duckdb"), scenario_site("hive")):
        with reading(box.site, "test", box.engine) as (engine, _):
            write_report(engine, read_settings(box.site), choice, tmp_path / box.engine)
    on_duckdb, on_hive = ((tmp_path / name).read_text().splitlines() for name in ("duckdb", "hive"))
    assert [(a[:500], b[:500]) for a, b in zip(on_duckdb, on_hive, strict=True) if a != b] == []
