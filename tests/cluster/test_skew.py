"""One skewed day through many reducers, with Tez's own counts of what each reducer was given."""

import json
import random
import re
from collections import defaultdict
from datetime import date

import daemons
import pytest
from histories import SETTINGS
from sites import site_for
from support import ORIGIN

from examples.shop.traffic import Shop
from hivetrail.engines.hive import install

pytestmark = pytest.mark.cluster

REDUCERS = 4
FILES = 12
FEW_ROWS = 400  # a step with fewer has only totals, such as one for each hour or page


def skewed_day():
    """One page has half of the views, and one address a tenth of the lines."""
    chance = random.Random(1)
    lines = "".join(Shop(15000, 1, 1).days(date(2025, 3, 1), 1)).splitlines(keepends=True)
    for number, line in enumerate(lines):
        if chance.random() < 0.6:
            line = re.sub(r'"GET /(item|list)/[^ ?]*', '"GET /', line)
        lines[number] = re.sub(r"^\S+", "192.0.2.1", line) if number % 10 == 0 else line
    return lines


def reducers_rows(history):
    """For each step that has a shuffle, by its table and number: the rows that each task got."""
    tables, rows = {}, defaultdict(list)
    for file in history.iterdir():
        if file.name[0] == ".":
            continue
        for text in file.read_text().split("\x01\n")[:-1]:
            event = json.loads(text)
            *_, dag, step, _ = ["", *event["entity"].split("_")]
            if event["entitytype"] == "TEZ_DAG_ID" and (
                found := re.search(r"overwrite table ([\w.]+)", text)
            ):
                tables[int(event["entity"].split("_")[-1])] = found[1]
            elif event["entitytype"] == "TEZ_TASK_ID" and "counters" in event["otherinfo"]:
                groups = event["otherinfo"]["counters"].get("counterGroups", [])
                counts = {
                    c["counterName"]: c["counterValue"] for g in groups for c in g["counters"]
                }
                if "NUM_SHUFFLED_INPUTS" in counts:
                    rows[tables.get(int(dag)), dag, step].append(
                        counts.get("REDUCE_INPUT_RECORDS", 0)
                    )
    return rows


def test_no_reducer_gets_a_whole_day(tmp_path, new_site):
    changes = {
        "mapreduce.job.reduces": REDUCERS,
        "hive.auto.convert.join": False,  # as when no table fits in a task's memory
        "tez.simple.history.logging.dir": tmp_path / "history",
        "tez.counters.max": 2000,
    }
    (tmp_path / "history").mkdir()
    lines, on_duckdb = skewed_day(), new_site(**SETTINGS)
    share = len(lines) // FILES + 1
    logs = [on_duckdb.write(f"{n}.log", lines[n * share : (n + 1) * share]) for n in range(FILES)]
    on_duckdb.run(*logs)
    [(top, views)] = on_duckdb.query("select max(pv), sum(pv) from mart_pages_daily")
    assert top * 2 >= views > 5 * FEW_ROWS

    with daemons.hive(tmp_path / "hive", 10009, changes, install.server_classpath()):
        box = site_for(tmp_path, port=10009, auth="ldap")
        box.build(*logs)
        box.tables().assert_same(on_duckdb.tables(), ORIGIN)

    large = {
        step: rows
        for step, rows in reducers_rows(tmp_path / "history").items()
        if sum(rows) > FEW_ROWS
    }
    # The reducer of the one page has its half of the views, and its share of the others.
    assert len(large) > 50
    assert {step: rows for step, rows in large.items() if max(rows) > 0.8 * sum(rows)} == {}
