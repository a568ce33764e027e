"""What one more day reads of a long history, on real Hive. The tests go in order."""

import json
import re
from datetime import date, timedelta

import pytest
from histories import SETTINGS
from plain_dbt import PlainDbt, PlainDuckDB, copy_project
from support import hit, table_names, walk

pytestmark = pytest.mark.slow_hive

FIRST = date(2025, 1, 1)
GOALS = {"goals": {"order": {"match": "/thanks", "once_per": "id", "value": 5}}, "timezone": "UTC"}


def day(number):
    return str(FIRST + timedelta(number))


def lines_of(number):
    """A newcomer, and someone who comes on every day with the same order."""
    return [
        hit(f"192.0.2.{number + 1}", f"{day(number)} 10:00:00", "/"),
        *walk("198.51.100.1", f"{day(number)} 23:59:50", ["/", "/thanks?id=7"]),
    ]


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    return tmp_path_factory.mktemp("logs")


@pytest.fixture(scope="module")
def dbt(tmp_path_factory, hive_server, logs):
    folder = copy_project(tmp_path_factory.mktemp("project"))
    dbt = PlainDbt(folder, hive_server, "long", **SETTINGS | GOALS, raw_logs=str(logs))
    (logs / "old.log").write_text(
        "".join(line for n in (5, 6, 60, 100, 118) for line in lines_of(n))
    )
    dbt("seed")
    dbt("run")
    return dbt


def days_read(dbt):
    """By Hive's own account of each query that the last command sent."""
    queries = [s for s in dbt.statements() if re.search(r"\bselect\b", s) and s[:6] != "create"]
    partitions = set()
    for query in queries:
        if "load_input" not in query:
            [(answer,)] = dbt.query(f"explain dependency {query}")
            partitions |= {p["partitionName"] for p in json.loads(answer)["input_partitions"]}
    return {name.rpartition("=")[2] for name in partitions if "@dt=" in name}


def assert_as_one_load(dbt, folder):
    duckdb = PlainDuckDB(copy_project(folder), **dbt.vars)
    duckdb("seed")
    duckdb("run")
    dbt.tables(table_names()).assert_same(duckdb.tables(table_names()))


def test_one_more_day_reads_only_recent_partitions(dbt, logs, tmp_path):
    (logs / "new").mkdir()
    (logs / "new/a.log").write_text("".join(lines_of(119)))
    dbt("run")
    # The longest look back is of 30 days.
    assert {day(118), day(119)} <= days_read(dbt)
    assert min(days_read(dbt)) == day(100)
    assert dbt.query("select visits, pageviews from visitors where visits > 1") == [(6, 12)]
    assert dbt.query("select dt from visit_goals") == [(day(5),)]
    assert_as_one_load(dbt, tmp_path)


def test_dbt_test_reads_recent_days_unless_told(dbt):
    tests = "test --select pageviews_unique_key visits_adds_up mart_traffic_weekly_adds_up"
    dbt(tests)
    assert days_read(dbt) == {day(118), day(119), day(120)}
    dbt(tests, test_days="all")
    assert min(days_read(dbt)) == day(5)


def test_the_summaries_move_on_and_follow_a_backfill(dbt, logs):
    build = "run --select +load_past_visitors +load_past_orders"
    for number, visits, first, newcomers in ((140, 7, 5, 6), (2, 8, 2, 0), (141, 9, 2, 7)):
        (logs / "new" / f"{number}.log").write_text("".join(lines_of(number)))
        dbt(build)
        regular = "select visits, cast(first_seen_at as string) from visitors where visits > 1"
        assert dbt.query(regular) == [(visits, f"{day(first)} 23:59:50")]
        assert dbt.query("select dt from visit_goals") == [(day(first),)]
        assert dbt.query("select count(*) from visits where is_new") == [(visits + 1,)]
        assert dbt.query("select count(*) from load_past_visitors where visits = 1") == [
            (newcomers,)
        ]
