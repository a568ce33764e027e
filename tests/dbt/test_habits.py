"""Everyday dbt habits, on real Hive. The tests share one warehouse, and go in order."""

import json
import shutil
from functools import partial
from urllib.request import urlopen

import pytest
from plain_dbt import PlainDbt, copy_project
from searching import hive_folder
from support import FIXED, OWN, Sandbox, walk

from hivetrail import project
from hivetrail.errors import HivetrailError

pytestmark = pytest.mark.slow_hive

DAILY = "select dt, pv from mart_traffic_daily order by dt"
ODS = "select dt, count(*) from ods_requests group by dt order by dt"


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    return tmp_path_factory.mktemp("logs")


def arrive(logs, day, views):
    folder = logs / f"2025-03-{day:02}"
    folder.mkdir()
    pages = [f"/{n}" for n in range(views)]
    lines = walk(f"192.0.2.{day}", f"2025-03-{day:02} 20:00:00", pages, referrer=f"{OWN}/")
    (folder / "access.log").write_text("".join(lines) + "junk\n\n")
    return str(folder)


@pytest.fixture(scope="module")
def dbt(tmp_path_factory, hive_server, logs):
    arrive(logs, 1, 1)
    folder = copy_project(tmp_path_factory.mktemp("project"))
    settings = {"raw_logs": str(logs), "hosts": ["example.com"], "timezone": "Europe/Berlin"}
    return PlainDbt(folder, hive_server, "habits", **settings)


def test_it_says_what_is_missing(dbt):
    assert "hosts: [example.com]" in dbt("run", code=1, hosts=None)
    assert "Run `dbt seed` first" in dbt("run", code=1)


def test_a_first_build(dbt):
    dbt("seed")
    dbt("run")
    assert dbt.query(DAILY) == [("2025-03-01", 1)]
    assert dbt.query("select channel from visits") == [("direct",)]
    assert dbt.outcomes()["mart_goals_daily"] == "not set up"


def test_a_dry_run_changes_nothing(dbt, logs):
    arrive(logs, 2, 2)
    dbt("run --empty")
    assert [s for s in dbt.statements() if "insert" in s or "add file" in s or "alter" in s] == []
    assert dbt.query(ODS) == [("2025-03-01", 1)]
    assert dbt.outcomes()["load_plan"] == "would load 1 files"
    assert dbt.outcomes()["visits"] == "checked"


def test_one_days_folder_adds_to_history_in_few_statements(dbt, logs):
    dbt("run", raw_logs=str(logs / "2025-03-02"))
    assert dbt.query(DAILY) == [("2025-03-01", 1), ("2025-03-02", 2)]
    assert 50 < len(dbt.statements()) < 100
    assert [s for s in dbt.statements() if "insert" in s and "table habits.visit_goals" in s] == []


def test_each_model_keeps_its_own_place(dbt, logs):
    arrive(logs, 3, 3)
    dbt("run --select tag:ods")
    dbt("run --select +pageviews")
    assert (dbt.outcomes()["ods_requests"], dbt.outcomes()["pageviews"]) == ("unchanged", "updated")
    dbt("run --select mart_traffic_daily mart_pages_daily")
    assert dbt.outcomes() == {"mart_traffic_daily": "unchanged", "mart_pages_daily": "updated"}

    typo = ("models/visits/visits.sql", "exits.viewed_at as", "exits.viewed_att as")
    dbt.edit(*typo)
    dbt("run --exclude ods", code=1, apply_changed_settings=True)
    assert dbt.query("select count(*) from visits") == [(2,)]  # the old table stays
    dbt.edit(typo[0], typo[2], typo[1])
    dbt("retry")
    assert dbt.query(DAILY) == [("2025-03-01", 1), ("2025-03-02", 2), ("2025-03-03", 3)]
    dbt("run")
    assert set(dbt.outcomes().values()) == {"unchanged"}


def test_a_forgotten_setting_stops_the_run(dbt):
    output = dbt("run", code=1, timezone=None)
    assert 'timezone was "Europe/Berlin" and is now "UTC"' in output
    funnel = {"funnels": {"read": ["/0", "/1"]}}
    funnels = "run --select int_actions int_visit_matches visit_funnels"
    assert "funnels was {}" in dbt(funnels, code=1, **funnel)
    dbt(f"{funnels} --full-refresh", **funnel)
    assert 'funnels was {"read": ["/0", "/1"]} and is now {}' in dbt(funnels, code=1)
    assert dbt.query("select count(*), sum(steps_reached) from visit_funnels") == [(3, 5)]
    dbt(f"{funnels} --full-refresh")


def test_all_history_is_rebuilt_only_when_asked(dbt):
    row = ("seeds/referrer_sources.csv", "\n", "\nfinder.example,finder,search,q,\n")
    dbt.edit(*row)
    dbt("seed")
    assert "since referrer_sources has changed" in dbt("run", code=1)
    assert [s for s in dbt.statements() if "insert" in s or "drop" in s] == []
    dbt("run --empty --select +int_activity")
    rebuilt = "would be rebuilt for all history"
    assert dbt.outcomes()["load_plan"] == f"{rebuilt}, since referrer_sources has changed"
    assert (
        dbt.outcomes()["int_activity"]
        == f"{rebuilt}, since int_requests and load_files have changed"
    )
    dbt.edit(row[0], row[2], row[1])
    dbt("seed")

    assert "only with the rest of the load" in dbt("run -s ods_requests --full-refresh", code=1)
    dbt("run --select visits.sql --full-refresh")
    assert dbt.outcomes() == {"visits": "built"}
    dbt("run --select visits+")
    assert set(dbt.outcomes().values()) == {"unchanged"}


def test_analysts_see_their_tables_alone_and_are_warned_of_sums(dbt):
    listed = {name for (name,) in dbt.query("show tables")}
    assert listed == {name for name in project.table_names() if name[:4] not in ("int_", "load")}
    for table, column in (("mart_audience_daily", "visits"), ("mart_attribution_daily", "revenue")):
        assert "Choose one" in {row[0]: row[2] for row in dbt.query(f"describe {table}")}[column]

    folder = hive_folder(dbt.query)
    assert len(list((folder / "mart_traffic_daily").glob("[!.]*"))) == 1
    # visits has been built aside, and the other has been added to.
    for table in ("visits", "mart_traffic_daily"):
        described = [
            [(cell or "").strip() for cell in row]
            for row in dbt.query(f"describe formatted {table}")
        ]
        assert ["", "numRows", "3"] in described


def test_the_commands_that_read_need_no_site(dbt, tmp_path):
    box = Sandbox(tmp_path)
    run = partial(box.cli, env=dbt.environment())
    assert run("sql", "--format", "csv", DAILY).stdout.split()[1:] == [
        *("2025-03-01,1", "2025-03-02,2", "2025-03-03,3")
    ]
    status = json.loads(run("status", "--format", "json").stdout)
    assert (status["is_complete"], status["lines"], len(status["logs"])) == (True, 12, 3)
    assert status["newest_request"] == "2025-03-03T20:00:40Z"
    assert "Logs have stopped arriving" in run("alerts", code=5).stdout
    assert "presumed person" in run("explain", "--ip", "192.0.2.2").stdout

    variables = dbt.environment()
    port = int(variables["HIVETRAIL_HIVE_PORT"])
    box.configure(
        timezone="Asia/Tokyo", hive={"host": "127.0.0.1", "port": port, "schema": "habits"}
    )
    box.cli("report")
    assert "Europe/Berlin" in box.site.report_file.read_text()
    with box.command("serve", "--port", "0", "--no-browser") as server:
        try:
            address = server.stdout.readline().strip()
            page = urlopen(f"{address}&tab=content").read().decode()
            assert json.load(urlopen(address.replace("/?", "/edition?")))["build"] in page
        finally:
            server.terminate()
    assert ">/2<" in page
    assert sorted(path.name for path in box.site.root.iterdir()) == ["hivetrail.yml", "report.html"]


def test_a_run_that_dies_in_a_swap_or_a_rewrite_is_finished_by_the_next(dbt):
    before = dbt.tables(["visits"])
    for step in ("msck repair", "create external table %s like"):
        line = "{% do run_query('" + step
        death = ("macros/engines/hive_tables.sql", line, "{% do hivetrail.stop('died') %}" + line)
        dbt.edit(*death)
        assert "died" in dbt("run --select visits.sql --full-refresh", code=1)
        dbt.edit(death[0], death[2], death[1])
        dbt("run --select visits.sql")
        assert dbt.outcomes() == {"visits": "unchanged"}
        dbt.tables(["visits"]).assert_same(before)
    assert len(list(hive_folder(dbt.query).glob("visits*"))) == 1

    line = "{% do hivetrail.insert_rows(table, query, condition, partitions) %}"
    death = ("macros/engines/hive_rows.sql", line, "{% do hivetrail.stop('died') %}" + line)
    dbt.edit(*death)
    dbt(
        "run -s mart_traffic_daily --event-time-start 2025-03-03 --event-time-end 2025-03-04",
        code=1,
    )
    dbt.edit(death[0], death[2], death[1])
    for file in (hive_folder(dbt.query) / "mart_traffic_daily").iterdir():
        file.unlink()
    dbt("run --select mart_traffic_daily")
    assert dbt.query(DAILY) == [("2025-03-01", 1), ("2025-03-02", 2), ("2025-03-03", 3)]


def test_given_days_are_rebuilt(dbt):
    for table in ("ods_requests", "mart_pages_daily"):
        dbt.query(f"alter table {table} drop partition (dt = '2025-03-02')")
    days = "--event-time-start 2025-03-02 --event-time-end 2025-03-03"
    dbt(f"run --select +mart_pages_daily {days}")
    assert dbt.query(ODS) == [("2025-03-01", 1), ("2025-03-02", 2), ("2025-03-03", 3)]
    assert dbt.query("select sum(pv) from mart_pages_daily") == [(6,)]


def test_a_description_changes_only_the_comment(dbt):
    dbt.edit("models/columns.md", "HTTP method.", "The verb; such as GET.")
    dbt.edit("models/columns.md", "Day in the site's time zone", "The site's day")
    dbt("run --select +int_requests")
    assert set(dbt.outcomes().values()) == {"unchanged"}
    for table in ("ods_requests", "int_requests"):
        comments = {row[0]: row[2] for row in dbt.query(f"describe {table}")}
        assert comments["method"] == "The verb; such as GET."
        assert comments["dt"].startswith("The site's day")


def test_models_of_ones_own(dbt):
    (dbt.folder / "models/marts/one_line.sql").write_text("select dt from {{ ref('visits') }}")
    dbt.edit("models/marts/content/mart_transitions_daily.sql", "dt,\n", "dt,\n1 as extra,\n")
    (dbt.folder / "models/marts/own.sql").write_text(
        "{{ config(materialized='incremental', incremental_strategy='insert_overwrite',"
        " partition_by='dt', file_format='orc') }} select visit_id, dt from {{ ref('visits') }}"
    )
    output = dbt("run --select one_line mart_transitions_daily own --full-refresh", code=1)
    assert "Declare the columns of one_line" in output
    assert "gives a column extra: add it" in output
    dbt("run --select own")
    assert len(dbt.query("show partitions own")) == 3
    assert "OrcSerde" in str(dbt.query("describe formatted own"))
    (dbt.folder / "models/marts/one_line.sql").unlink()
    dbt.edit("models/marts/content/mart_transitions_daily.sql", "1 as extra,\n", "")


def test_compiled_sql_runs_as_it_stands(dbt, logs):
    dbt("compile --select load_batch pageviews")
    compiled = {p.stem: p.read_text() for p in (dbt.folder / "target/compiled").rglob("*.sql")}
    # The last load was that of the rebuilt day.
    assert len(dbt.query(*map(str.strip, compiled["load_batch"].split(";")))) == 4
    assert len(dbt.query(compiled["pageviews"])) == 6
    assert "ERROR STALE" in dbt("source freshness", code=1)
    assert "exposure:hivetrail.report" in dbt("ls --select source:hivetrail+")


def test_defer_builds_on_another_schemas_tables(dbt, hive_server):
    state = shutil.copytree(dbt.folder / "target", dbt.folder / "state")
    dev = PlainDbt(dbt.folder, hive_server, "habits_dev", **dbt.vars)
    dev(f"run --select mart_traffic_daily --defer --state {state}")
    assert dev.query(DAILY) == dbt.query(DAILY)


def test_a_listing_that_is_wrong_drops_nothing(dbt):
    before, faulty = dbt.query(ODS), dbt.folder / "macros/faulty.sql"
    faulty.write_text(
        "{% macro hive__list_views_without_caching(schema) %}"
        "{% do run_query('show views in no_such_schema') %}{% endmacro %}"
    )
    assert "could not list the tables of habits" in dbt("build --select +ods_requests", code=1)

    # As under an authorizer that hides a table, no listing has it.
    faulty.write_text(
        "{% macro hive__list_tables_without_caching(schema) %}"
        "{{ return(run_query('show tables in ' ~ schema) | rejectattr(0, 'eq', 'ods_requests') | list) }}"
        "{% endmacro %}"
    )
    hidden = (
        "macros/engines/hive_checks.sql",
        "| map('first')",
        "| map('first') | reject('eq', 'ods_requests')",
    )
    dbt.edit(*hidden)
    assert "already exists" in dbt("run --select ods", code=1)
    dbt.edit(hidden[0], hidden[2], hidden[1])
    faulty.unlink()
    assert dbt.query(ODS) == before


def test_a_site_keeps_out_of_plain_dbts_schema_and_the_reverse(dbt, logs, new_site, hive_server):
    box = new_site("hive", **FIXED)
    box.configure(hive=box.settings["hive"] | {"schema": "habits"})
    with pytest.raises(HivetrailError, match="plain dbt or another program built"):
        box.run(logs / "2025-03-01")
    assert dbt.query(ODS)[0] == ("2025-03-01", 1)

    first, second = new_site("hive", **FIXED), new_site("hive", **FIXED)
    second.configure(hive=first.settings["hive"])
    with first.site.created("test"):
        pass
    first.cli("dbt", "--engine", "hive", "seed")
    with pytest.raises(HivetrailError, match="another site built"):
        second.run(logs / "2025-03-01")
    plain = PlainDbt(dbt.folder, hive_server, first.settings["hive"]["schema"], **dbt.vars)
    assert "belongs to a site" in plain("seed", code=1)


def test_files_that_are_gone_keep_their_rows_until_they_are_withdrawn(dbt, logs):
    assert len(list(logs.glob("*/access.log"))) == 3  # the server deletes what it is allowed to
    shutil.rmtree(logs / "2025-03-01")
    shutil.rmtree(logs / "2025-03-02")
    dbt.vars["timezone"] = "Asia/Tokyo"
    assert "2 raw files are gone" in dbt("run --select ods --full-refresh")
    assert dbt.query(ODS) == [("2025-03-02", 1), ("2025-03-03", 2), ("2025-03-04", 3)]
    assert dbt.query("select cast(min(requested_at) as string) from ods_requests") == [
        ("2025-03-02 05:00:00",)
    ]
    outcomes = "select outcome, sum(line_count) from load_files group by outcome order by outcome"
    assert dbt.query(outcomes) == [("rejected", 3), ("request", 6), ("skipped", 3)]

    dbt("run --select ods", withdraw=[str(logs / "2025-03-01")])
    assert dbt.query(ODS) == [("2025-03-03", 2), ("2025-03-04", 3)]
    assert dbt.query("select count(*) from ods_rejects") == [(2,)]


def test_internal_tables_move_with_what_only_they_know(dbt):
    assert "The internal tables are in habits_internal" in dbt("run", code=1, internal_schema=False)
    assert "1 raw files are gone" in dbt("run --select ods --full-refresh", internal_schema=False)
    assert dbt.query("show tables in habits_internal") == []
    assert "1 raw files are gone" in dbt("run --select ods --full-refresh")
    assert not [name for (name,) in dbt.query("show tables") if name[:4] in ("int_", "load")]
    assert dbt.query(ODS) == [("2025-03-03", 2), ("2025-03-04", 3)]


def test_a_table_takes_the_place_of_an_earlier_releases_view(dbt):
    dbt.query("drop table visitors", "create view visitors as select 1 as one")
    dbt("run --select visitors --full-refresh")
    assert dbt.query("select count(*), sum(pageviews) from visitors") == [(3, 6)]


def test_tables_are_external_and_leave_no_files_behind(dbt):
    declared = str(dbt.query("show create table ods_requests"))
    assert "CREATE EXTERNAL TABLE" in declared and "TRANSLATED" not in declared
    [folder] = hive_folder(dbt.query).glob("ods_requests*")  # it has been built aside
    assert sorted(day.name for day in folder.glob("dt=*")) == ["dt=2025-03-03", "dt=2025-03-04"]
