"""No model sends all its rows to one reducer."""

import re

import pytest
from support import table_names

from hivetrail.build.reading import reading


@pytest.mark.slow_hive
def test_every_shuffle_is_spread_by_a_key(scenario_site):
    box = scenario_site("hive")
    box.cli("dbt", "compile")
    compiled = box.site.work / "project/target/compiled"
    with reading(box.site, "test", "hive") as (engine, _):
        engine.query("set hive.explain.user=false")
        for name in table_names():
            sql = next(compiled.rglob(f"{name}.sql")).read_text()
            plan = "\n".join(line for (line,) in engine.query(f"explain\n{sql}").rows)
            shuffles = re.findall(r"Reduce Output Operator\n(.*?)Statistics:", plan, re.DOTALL)
            keys = [re.search(r"partition columns: (.*)", shuffle) for shuffle in shuffles]
            assert keys, name
            assert all(key and re.search(r"_col|[a-z_]+ \(type", key[1]) for key in keys), name
