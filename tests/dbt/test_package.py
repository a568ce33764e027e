"""hivetrail as a package of another dbt project, on real Hive. The tests go in order."""

import json
import shutil

import pytest
from plain_dbt import PlainDbt, copy_project
from support import Sandbox, hit

pytestmark = pytest.mark.slow_hive

PROJECT = """
name: own
profile: hivetrail
flags: {send_anonymous_usage_stats: false}
models: {hivetrail: {+schema: web}}
seeds: {hivetrail: {costs: {+enabled: false}}}
unit_tests: {hivetrail: {+enabled: false}}
vars: {hosts: [example.com], raw_table: package.access, raw_column: entry}
"""
# As docs/dbt.md shows them.
MODEL = """
{{ config(materialized='by_day') }}
select dt, count(*) as visits
from {{ ref('visits') }}
where {{ hivetrail.rebuilt_days() }} and source = {{ hivetrail.literal('google') }}
group by dt
"""
COLUMNS = """
models:
  - name: google_daily
    columns:
      - {name: dt, data_type: string}
      - {name: visits, data_type: bigint}
"""
BUILD = "build --select +mart_traffic_quality google_daily --exclude-resource-type test"
GOOGLE = "select dt, visits from google_daily order by dt"


def arrive(dbt, day, folder):
    (folder := dbt.folder.parent / folder).mkdir(parents=True)
    (folder / "a.log").write_text(hit("192.0.2.1", f"{day} 10:00:00", "/?gclid=1"))
    (folder / "_SUCCESS").touch()
    dbt.query(f"alter table access add partition (`day` = '{day}') location '{folder}'")


@pytest.fixture(scope="module")
def dbt(tmp_path_factory, hive_server):
    folder = tmp_path_factory.mktemp("package")
    package, own = copy_project(folder / "hivetrail"), folder / "own"
    for name, text in {
        "packages.yml": "packages: [{local: ../hivetrail}]",
        "dbt_project.yml": PROJECT,
        "seeds/costs.csv": "day,source,campaign,cost\n2025-03-20,google,,5\n",
        "models/google_daily.sql": MODEL,
        "models/google_daily.yml": COLUMNS,
        # A project's own macros may have the names of ours.
        "macros/own.sql": "{% macro literal() %}{% endmacro %}{% macro stop() %}{% endmacro %}",
    }.items():
        (own / name).parent.mkdir(parents=True, exist_ok=True)
        (own / name).write_text(text)
    shutil.copy(package / "profiles.yml", own)
    dbt = PlainDbt(own, hive_server, "package")
    dbt.query(
        f"create external table access (entry string) partitioned by (`day` string)"
        f" location '{folder}/raw' tblproperties ('external.table.purge' = 'false')"
    )
    arrive(dbt, "2025-03-20", "raw/first")
    dbt("deps")
    return dbt


def scans(dbt):
    return [s for s in dbt.statements() if "from package.access" in s and "explain" not in s]


def test_a_schema_a_raw_table_and_costs_of_its_own(dbt):
    quality = "select source, visits, cost from package_web.mart_traffic_quality"
    dbt(BUILD)
    assert dbt.query(quality) == [("google", 1, 5)]
    assert ("int_landings",) in dbt.query("show tables in package_web_internal")
    assert ("int_landings",) not in dbt.query("show tables in package_web")

    dbt.edit("seeds/costs.csv", ",5", ",7")
    dbt(BUILD)
    assert dbt.query(quality) == [("google", 1, 7)]
    assert dbt.outcomes()["visits"] == "unchanged"
    assert scans(dbt) == []


def test_its_own_model_follows_a_backfill_that_is_scanned_once(dbt):
    assert dbt.query(GOOGLE) == [("2025-03-20", 1)]
    arrive(dbt, "2025-03-01", "elsewhere")
    dbt("run --select +google_daily")
    assert dbt.outcomes()["google_daily"] == "updated"
    assert dbt.query(GOOGLE) == [("2025-03-01", 1), ("2025-03-20", 1)]
    [scan] = scans(dbt)
    assert "`day` in ('2025-03-01')" in scan


def test_freshness_is_the_newest_request_however_old(dbt):
    assert "ERROR STALE" in dbt("source freshness", code=1)
    [result] = json.loads((dbt.folder / "target/sources.json").read_text())["results"]
    assert result["max_loaded_at"].startswith("2025-03-20T10:00:00")


def test_explain_finds_the_seeds(dbt, tmp_path):
    variables = dbt.environment() | {"HIVETRAIL_HIVE_SCHEMA": "package_web"}
    explained = Sandbox(tmp_path).cli("explain", "--ip", "192.0.2.1", env=variables)
    assert explained.stdout.count("presumed person") == 2
    assert "lack the latest load" in explained.stderr
