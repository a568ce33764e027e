"""The shipped Airflow DAG in a real Airflow, and the systemd units before systemd's own checker."""

import os
import re
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

import daemons
import pytest
from support import BIN, FIXED, ROOT, hit, need

pytestmark = pytest.mark.cluster


def test_airflow_runs_the_dag(new_site, tmp_path):
    airflow = Path(daemons.installed("apache-airflow", "airflow"))
    box = new_site(**FIXED)
    recently = datetime.now(UTC) - timedelta(hours=1)
    box.store(box.write("access.log", hit("192.0.2.1", str(recently), "/a")))
    # A failed task would otherwise be tried again in five minutes.
    dag = (ROOT / "deploy/airflow/hivetrail_dag.py").read_text()
    (tmp_path / "dags").mkdir()
    (tmp_path / "dags/hivetrail_dag.py").write_text(dag.replace('"retries": 2', '"retries": 0'))
    environment = os.environ | {
        "AIRFLOW_HOME": str(tmp_path),
        "AIRFLOW__CORE__LOAD_EXAMPLES": "false",
        "PATH": f"{airflow.parent}:{BIN}:{os.environ['PATH']}",
        "HIVETRAIL_SITE": str(box.site.root),
        "HIVETRAIL_NOTIFY": "json://127.0.0.1:9",
    }

    def run(*arguments):
        return subprocess.run(
            [airflow, *arguments], env=environment, capture_output=True, text=True
        )

    def states(day):
        done = run("dags", "test", "hivetrail", day)
        listing = run(
            "tasks", "states-for-dag-run", "hivetrail", f"{day}T00:00:00+00:00", "-o", "plain"
        )
        return done.returncode, dict(
            re.findall(r"(?m)^hivetrail +\S+ +(\w+) +(\w+)", listing.stdout)
        )

    assert run("db", "migrate").returncode == 0
    tasks = ("load_and_build", "test", "report", "freshness", "alerts", "built")
    assert states("2025-03-01") == (0, dict.fromkeys(tasks, "success"))
    assert "/a" in (box.site.root / "published.html").read_text()

    box.configure(visit_gap_seconds="soon")
    code, after_a_failure = states("2025-03-02")
    assert code == 1
    assert (after_a_failure["load_and_build"], after_a_failure["built"]) == (
        "failed",
        "upstream_failed",
    )
    assert after_a_failure["freshness"] != "upstream_failed"


def test_systemd_accepts_the_units():
    units = sorted((ROOT / "deploy/systemd").iterdir())
    done = subprocess.run(
        [need("systemd-analyze"), "verify", *units], capture_output=True, text=True
    )
    assert len(units) >= 3
    assert (done.returncode, done.stdout + done.stderr) == (0, "")
