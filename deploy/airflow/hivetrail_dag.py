"""Nightly hivetrail, for Airflow 3."""

import os
from datetime import datetime, timedelta

from airflow.providers.standard.operators.bash import BashOperator
from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG, chain

SITE = os.environ.get("HIVETRAIL_SITE", "/srv/hivetrail/site")
STEPS = {
    "load_and_build": "hivetrail run",
    "test": "hivetrail dbt test --exclude-resource-type unit_test",
    "report": 'hivetrail report --output "$HIVETRAIL_SITE/published.html"',
}
# These run whatever became of the steps, since a failure or stale data is when they matter most.
CHECKS = {
    "freshness": "hivetrail status --max-age-hours 26",
    # Anomalies are news and no failure. The addresses are in HIVETRAIL_NOTIFY.
    "alerts": "hivetrail alerts --notify || test $? -eq 5",
}

with DAG(
    "hivetrail",
    schedule="30 2 * * *",
    start_date=datetime(2025, 1, 1),
    catchup=False,  # one run takes in whatever has arrived
    max_active_runs=1,
    default_args={"retries": 2, "retry_delay": timedelta(minutes=5)},
):
    site = {"env": {"HIVETRAIL_SITE": SITE}, "append_env": True}
    steps = [BashOperator(task_id=name, bash_command=line, **site) for name, line in STEPS.items()]
    checks = [
        BashOperator(task_id=name, bash_command=line, trigger_rule="all_done", **site)
        for name, line in CHECKS.items()
    ]
    # Airflow judges a run by its last tasks, so this one makes a failed step fail the run.
    chain(*steps, [*checks, EmptyOperator(task_id="built")])
