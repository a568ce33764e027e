"""The two engines hold the same tables."""

import re

import pytest
from support import table_names

from hivetrail import project


def test_every_table_is_the_same_row_for_row(scenario_site):
    on_duckdb, on_hive = scenario_site("duckdb").dump, scenario_site("hive").dump
    # Every model has a scenario here, but for one that test_signed_in.py covers.
    assert [name for name in table_names() if not on_duckdb[name]] == ["int_late_ids"]
    on_duckdb.assert_same(on_hive, ignoring=["source_file"])


def test_describe_shows_every_description(site):
    for table in ("visits", "mart_funnels_daily"):
        described = [row for row in site.query(f"describe {table}") if row[0] and row[0][0] != "#"]
        assert all(comment for _, _, comment in described)
    assert ("step", "int", "Number of the step, from 1.") in described


def test_every_model_and_column_is_described():
    for path in (project.ROOT / "models").rglob("*.sql"):
        (model,) = project.read_yaml(path.with_suffix(".yml"))["models"]
        assert all(entry["description"] for entry in (model, *model["columns"]))


@pytest.mark.parametrize("days", ["all", 400])
def test_dbt_tests_pass_on_duckdb(scenario_site, days):
    output = scenario_site("duckdb").cli("dbt", "test", "--vars", f"test_days: {days}").stdout
    passed, total = re.search(r"PASS=(\d+) .* TOTAL=(\d+)", output).groups()
    assert int(passed) == int(total) > len(table_names())
