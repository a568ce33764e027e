"""`export`, `connect` and the dashboard's JSON, from either engine."""

import csv
import json
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet
import pytest
from support import hit

import hivetrail
from hivetrail import project
from hivetrail.dashboard.address import Address
from hivetrail.dashboard.catalogue import TABS
from hivetrail.dashboard.queries import Answers
from hivetrail.engines.interface import plain
from hivetrail.errors import HivetrailError
from hivetrail.serving.access import Reader
from hivetrail.serving.site_pages import SitePages

DAY = "2026-09-20"
LOGS = {
    "data-out.log": [
        hit(
            "10.29.1.1",
            f"{DAY} 10:00:00",
            "/%E2%80%AEa%22,b?utm_campaign==1%2B1",
            agent='=cmd "x" Firefox/120.0',
        ),
    ]
}


def in_order(rows):
    return sorted(json.dumps(row, sort_keys=True) for row in rows)


@pytest.mark.parametrize("form", ["parquet", "json"])
def test_every_documented_table_is_exported_whole(scenario_site, engine, tmp_path, form):
    site = scenario_site(engine)
    names = [*project.published_tables(), "ods_requests", "ods_rejects"]
    site.cli("export", *names, "referrer_sources", "--format", form, "--output", tmp_path / "new")
    for name in names:
        path = tmp_path / f"new/{name}.{form}"
        rows = (
            json.loads(path.read_text())
            if form == "json"
            else pyarrow.parquet.read_table(path).to_pylist()
        )
        assert in_order({k: plain(v) for k, v in row.items()} for row in rows) == in_order(
            site.dump[name]
        ), name
        assert not rows or list(rows[0])[:3] == list(project.columns_of(name))[:3]


def test_csv_of_some_days_holds_no_formula(site, tmp_path):
    site.cli("export", "ods_requests", "--from", DAY, "--to", DAY, "--output", tmp_path)
    with (tmp_path / "ods_requests.csv").open() as file:
        [row] = csv.DictReader(file)
    names = ("requested_at", "status", "has_time", "referrer", "utm_campaign", "user_agent")
    assert [row[name] for name in names] == [
        f"{DAY} 10:00:00",
        "200",
        "true",
        "",
        "'=1+1",
        '\'=cmd "x" Firefox/120.0',
    ]
    assert "\u202e" not in row["path"] and row["path"].endswith('a",b')


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["visits", "../x"], "no table ../x"), (["visitors", "--from", DAY], "has no days")],
)
def test_what_export_refuses(scenario_site, tmp_path, arguments, message):
    box = scenario_site("duckdb")
    assert message in box.cli("export", *arguments, "--output", tmp_path, code=1).stderr
    assert list(tmp_path.iterdir()) == []


def test_export_does_not_overwrite_the_sites_costs(scenario_site):
    box = scenario_site("duckdb")
    assert "own files" in box.cli("export", "costs", "--output", box.site.root, code=1).stderr


def test_a_notebook_gets_the_same_types_from_both_engines(site):
    with hivetrail.connect(str(site.site.root)) as tables:
        found = tables.sql(
            "select dt, min(started_at) as began, sum(pageviews) as pv, max(revenue) as revenue, min(is_new) as is_new"
            " from visits where dt = '2026-09-08' group by dt"
        )
        with pytest.raises(HivetrailError, match="could not run"):
            tables.sql("select nothing from visits")
    assert found.schema.types == [
        pa.string(),
        pa.timestamp("us"),
        pa.int64(),
        pa.decimal128(18, 4),
        pa.bool_(),
    ]
    assert [list(map(plain, row.values())) for row in found.to_pylist()] == [
        ["2026-09-08", "2026-09-08 10:00:00", 1, Decimal(0), True]
    ]


@pytest.mark.slow_hive
def test_the_dashboard_is_the_same_on_hive(scenario_site):
    """In March 2026 the log has every day, and in May 2025 few."""
    boxes = [scenario_site(engine) for engine in ("duckdb", "hive")]
    pages = [SitePages(box.site, box.engine, Answers()) for box in boxes]
    [(buyer,)] = boxes[0].query("select min(visitor_id) from visit_goals where dt = '2025-05-01'")
    recent, may = "from=2026-03-24&to=2026-03-30&device!=tablet", "from=2025-05-01&to=2025-05-31"
    queries = [
        *(f"{recent}&tab={tab}" for tab in TABS),
        f"{may}&tab=conversions&by=campaign&page!=/none",
        f"{may}&list=journey&visitor_id={buyer}",
        f"{may}&list=came_from&page=/cart",
        f"{may}&list=went_to&page=/cart",
        f"{may}&list=source&search=dir",
        f"{may}&list=visits&search=item",
        "from=2026-01-01&to=2026-01-31&list=crawler_pages&of=Googlebot",
        "from=2026-01-01&to=2026-01-31&list=bot_examples&of=probe",
        "from=2026-09-08&list=hour_pages&of=2026-09-08 10:00",
        "from=2025-12-20&to=2026-03-30&compare_from=2025-12-11&list=trend",
    ]
    for query in queries:
        address = Address(tuple(tuple(pair.split("=")) for pair in query.split("&")))
        on_duckdb, on_hive = (
            json.loads(one.json(address, Reader(True, True)).body) for one in pages
        )
        assert on_hive == on_duckdb, query
        assert any(card["rows"] for card in on_duckdb["cards"]), query
    summaries = [box.cli("summary", "--from", "2026-03-24").stdout for box in boxes]
    assert summaries[0] == summaries[1]
