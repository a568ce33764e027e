"""Nightly hivetrail, for Airflow 3."""

from datetime import datetime, timedelta

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG, chain

STEPS = {
    "load_and_build": "hivetrail run",
    "test": "hivetrail dbt test --exclude-resource-type unit_test",
    "report": 'hivetrail report --output "$HIVETRAIL_SITE/published.html"',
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
    site = {"HIVETRAIL_SITE": "/srv/hivetrail/site"}
    chain(
        *(
            BashOperator(task_id=name, bash_command=command, env=site, append_env=True)
            for name, command in STEPS.items()
        )
    )
