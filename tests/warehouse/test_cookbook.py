"""The cookbook's queries and the report's give the same answers on both engines."""

import re
from datetime import date

import pytest
from support import ROOT

from hivetrail.build.reading import reading
from hivetrail.dashboard.queries import Asker
from hivetrail.dashboard.selection import Choice
from hivetrail.dashboard.writing import write_report

QUERIES = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/cookbook.md").read_text(), re.DOTALL)


@pytest.mark.parametrize("query", QUERIES, ids=range(len(QUERIES)))
def test_cookbook(scenario_site, query):
    answer = scenario_site("duckdb").query(query)
    assert answer
    assert scenario_site("hive").query(query) == answer


def test_suggested_goals(scenario_site):
    def ask(box):
        with reading(box.site, "test", box.engine) as (engine, _):
            return Asker(engine)("suggestions", first="2025-05-01", last="2026-08-31")

    found = ask(scenario_site("duckdb"))
    assert {"pattern": "event:wish", "visitors": 2} in found
    assert ask(scenario_site("hive")) == found


def test_report(scenario_site, tmp_path):
    choice = Choice(date(2025, 3, 1), date(2025, 7, 31), where="entry_page != 'it\\'s; ${x}'")
    for box in (scenario_site("duckdb"), scenario_site("hive")):
        with reading(box.site, "test", box.engine) as (engine, built):
            write_report(engine, built, choice, tmp_path / box.engine)
    on_duckdb, on_hive = ((tmp_path / name).read_text().splitlines() for name in ("duckdb", "hive"))
    assert [(a[:500], b[:500]) for a, b in zip(on_duckdb, on_hive, strict=True) if a != b] == []


@pytest.mark.parametrize(
    ("telling", "row"),
    [
        ("mart_attribution_daily", ("first", "google", "spring", 2.5)),
        ("as buyer", ("2026-10-12 10:00:00", "(direct)", "/paid", 1, 1)),
        ("get_json_object", ("wish", "red", 1)),
        ("mart_retention_weekly", ("2025-12-01", 2, 1, 0.5)),
        ("mart_site_search_daily", ("grüner tee", 2, 1)),
        ("mart_health_hourly", ("2026-01-20", 3, 1, 1010)),
        ("mart_anomalies_daily", ("2026-03-30", "visits", "source", "bing", 0, 22)),
        ("mart_bandwidth_daily", ("/film.mp4", 9100, 100)),
        ("mart_crawler_pages_daily", ("(steady beat)", "/status", 12)),
        ("mart_crawl_returns_daily", ("OpenAI", 2, 2)),
    ],
)
def test_answers_that_the_scenarios_lead_to(scenario_site, telling, row):
    [query] = [query for query in QUERIES if telling in query]
    assert row in scenario_site("duckdb").query(query)
