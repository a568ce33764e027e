"""Visitors who are known by their user name, which makes the longest queries."""

import pytest
from histories import SETTINGS, traffic
from plain_dbt import PlainDbt, PlainDuckDB, copy_project
from support import table_names


@pytest.mark.slow_hive
def test_a_backfill_on_a_stock_server_equals_one_load_on_duckdb(hive_server, tmp_path):
    lines = [line for line in traffic(6, days=4) if "/Feb/2025" in line and line[:3] != "10."]
    lines[::5] = (line.replace("- -", f"- user{n % 7}", 1) for n, line in enumerate(lines[::5]))
    logs, half = tmp_path / "logs", len(lines) // 2
    logs.mkdir()
    given = SETTINGS | {"raw_logs": str(logs), "visitor": "user", "keep_personal_days": 90}
    hive = PlainDbt(copy_project(tmp_path / "hive"), hive_server, "signed_in", **given)
    duckdb = PlainDuckDB(copy_project(tmp_path / "duckdb"), **given)

    hive("seed")
    for name, part in (("late.log", lines[half:]), ("early.log", lines[:half])):
        (logs / name).write_text("".join(part))
        hive("run")
    duckdb("seed")
    duckdb("run")
    tables = hive.tables(table_names())
    assert tables["int_late_ids"]
    tables.assert_same(duckdb.tables(table_names()))
