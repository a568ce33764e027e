"""Hive on Tez on YARN, over HDFS, fed by real nginx and real Flume. The last test kills machines."""

import io
import shlex
import signal
import subprocess
import urllib.request
from collections import Counter
from graphlib import TopologicalSorter
from string import Template

import daemons
import hadoop
import psutil
import pytest
from daemons import daemon, wait_until
from histories import SETTINGS
from support import (
    FENS_SETTINGS,
    FIXED,
    ORIGIN,
    ROOT,
    UA,
    Sandbox,
    Tables,
    assert_published,
    need,
    running_nginx,
    wait_for,
)

from hivetrail import project
from hivetrail.engines.hive.storage import Storage
from hivetrail.settings.file import read_settings

pytestmark = pytest.mark.cluster

CLUSTER = {
    "host": "127.0.0.1",
    "auth": "ldap",
    "user": "root",
    "storage": f"{hadoop.WEBHDFS}/apps/hivetrail",
}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with hadoop.cluster(tmp_path_factory.mktemp("hadoop")) as running:
        yield running


def on_cluster(folder, settings, **hive):
    box = Sandbox(folder, "hive")
    box.configure(**settings, engine="hive", hive=CLUSTER | hive)
    return box


def test_doctor(cluster, tmp_path):
    report = on_cluster(tmp_path, {}, schema="doctor").cli("doctor").stdout
    assert [line.split()[0] for line in report.splitlines()] == ["ok"] * 6
    broken = (
        on_cluster(tmp_path, {}, schema="doctor", python="python9", logs="/absent")
        .cli("doctor", code=1)
        .stdout
    )
    assert "could not run python9; install Python 3.10" in broken
    assert "no folder /absent" in broken


def test_fens_in_two_loads(cluster, tmp_path, fens_halves):
    logs, on_duckdb = fens_halves
    box = on_cluster(tmp_path, FENS_SETTINGS, schema="fens")
    for log in logs:
        box.build(box.write("access.log", log))
    tables = box.tables()
    assert_published(tables)
    tables.assert_same(on_duckdb, ORIGIN)
    assert all(
        len(cluster.files.find(day)) <= 2
        for day in cluster.files.ls("/hive/warehouse/fens.db/ods_requests")
    )
    for path in box.site.root.rglob("*"):
        assert not path.is_file() or b"swordfish" not in path.read_bytes()


def test_nginx_to_flume_to_marts(cluster, tmp_path):
    need("nginx")
    web, state = tmp_path / "nginx", tmp_path / "flume"
    agent = (ROOT / "deploy/flume/agent.properties").read_text()
    for theirs, ours in (
        ("/var/log/nginx", web),
        ("/var/lib/flume", state),
        ("hdfs://namenode:8020", hadoop.SERVICE),
        ("3600", 20),
    ):
        agent = agent.replace(theirs, str(ours))
    (tmp_path / "agent.properties").write_text(agent)
    flume = [
        "org.apache.flume.node.Application",
        "--name",
        "web",
        "--conf-file",
        tmp_path / "agent.properties",
    ]
    box = on_cluster(tmp_path, FIXED, schema="web", logs="/logs/nginx")
    storage, sent = Storage(read_settings(box.site).hive), Counter()

    def send(page, count):
        for _ in range(count):
            # Each is another visitor, so that none is fast enough to be a bot.
            headers = {
                "User-Agent": UA,
                "X-Forwarded-For": f"192.0.{sent.total() // 250}.{sent.total() % 250}",
            }
            urllib.request.urlopen(
                urllib.request.Request(f"http://127.0.0.1:{port}{page}", headers=headers)
            ).close()
            sent[page] += 1

    def delivered():
        lines = []
        try:
            for path in storage.sizes(storage.home / "/logs/nginx"):
                storage.download(path, copy := io.BytesIO())
                lines += copy.getvalue().splitlines()
        except FileNotFoundError:
            return []
        return lines

    def has_arrived():
        return len(set(delivered())) == sent.total()

    logging = (ROOT / "deploy/flume/nginx.conf").read_text().replace("/var/log/nginx", str(web))
    with running_nginx(web, logging) as (nginx, port):
        with daemon(state, [cluster.conf, *daemons.jars("flume")], flume):
            send("/before-rotation", 150)
            wait_until(has_arrived, "Flume")
            (web / "access.log").rename(web / "access.log.1")
            nginx.send_signal(signal.SIGUSR1)
            wait_until((web / "access.log").exists, "nginx")
            send("/after-rotation", 150)
            wait_until(has_arrived, "Flume")
        abandoned = cluster.files.glob("/logs/nginx/*/*.tmp")
        assert abandoned, "the killed agent should have left an open file"
        send("/while-down", 50)
        (state / "position.json").unlink(
            missing_ok=True
        )  # as if it had died before noting its place
        with daemon(state, [cluster.conf, *daemons.jars("flume")], flume):
            send("/after-restart", 50)
            wait_until(has_arrived, "Flume")
            wait_until(
                lambda: cluster.files.glob("/logs/nginx/*/*.tmp") == abandoned,
                "Flume to close its file",
            )
    before, lines = cluster.files.find("/logs", detail=True), len(delivered())

    scripts = run_flow_watching_for_scripts(box)
    assert scripts and all(
        "/container_" in folder and python.startswith("/usr/bin/") for folder, python in scripts
    )
    assert dict(box.query("select page, sum(pv) from mart_pages_daily group by page")) == sent
    audit = dict(box.query("select outcome, sum(line_count) from mart_line_audit group by outcome"))
    assert audit == {"pageview": 400, "duplicate": lines - 400}
    assert lines >= 550
    assert cluster.files.find("/logs", detail=True) == before
    assert "Nothing new" in box.cli("run").stderr


def test_a_worker_and_the_active_name_node_die(cluster, tmp_path, shop):
    logs, expected = shop
    box = on_cluster(tmp_path, SETTINGS, schema="shaken")
    paths = [box.write(f"{number}.log", log) for number, log in enumerate(logs)]

    def containers_of(worker):
        processes = psutil.process_iter(["cwd", "cmdline"])
        return [p for p in processes if (p.info["cwd"] or "").startswith(f"{worker}/data")]

    def runs(worker, main):
        return any(main in " ".join(p.info["cmdline"]) for p in containers_of(worker))

    has_begun = box.has_begun("int_activity")
    with box.command("run", *paths) as run:
        wait_for(has_begun, run)
        assert all(runs(worker, "TezChild") for worker in cluster.workers)
        victim = next(worker for worker in cluster.workers if not runs(worker, "DAGAppMaster"))
        for process in (*cluster.workers[victim], *containers_of(victim)):
            process.kill()
        output = run.communicate(timeout=2400)
    assert run.returncode == 0, output
    box.tables().assert_same(expected, ORIGIN)

    storage = Storage(read_settings(box.site).hive)
    before = storage.sizes(storage.home)
    cluster.name_node.kill()
    cluster.activate("b")
    assert storage.sizes(storage.home) == before
    box.cli("doctor")
    box.tables(["visits"]).assert_same(Tables(visits=expected["visits"]))


def run_flow_watching_for_scripts(box):
    """Runs the Azkaban flow's commands in dependency order. Returns where the parser was seen."""
    flow = project.read_yaml(ROOT / "deploy/azkaban/nightly.flow")
    nodes = {node["name"]: node for node in flow["nodes"]}
    seen = set()
    for name in TopologicalSorter(
        {n: node.get("dependsOn", []) for n, node in nodes.items()}
    ).static_order():
        _, *arguments = shlex.split(
            Template(nodes[name]["config"]["command"]).substitute(site=box.site.root)
        )
        if name == "test":  # the whole suite runs in make test-hive
            arguments += ["--select", "mart_line_audit"]
        with box.command(*arguments) as process:
            while True:
                for other in psutil.process_iter(["cmdline", "cwd", "exe"]):
                    command = " ".join(other.info["cmdline"] or [])
                    assert "swordfish" not in command
                    if (
                        " -I -S hivetrail-parser" in command[:80]
                        and other.info["cwd"]
                        and other.info["exe"]
                    ):
                        seen.add((other.info["cwd"], other.info["exe"]))
                try:
                    output = process.communicate(timeout=0.2)
                    break
                except subprocess.TimeoutExpired:
                    continue
        assert process.returncode == 0, output
    assert (box.site.root / "published.html").exists()
    return seen
