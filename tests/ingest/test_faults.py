"""Runs that are killed, interrupted, starved of disk or started together."""

import os
import resource
import shutil
import signal
import time
from functools import partial

import psutil
import pytest
from histories import SETTINGS, clean_load, traffic
from support import FIXED, ORIGIN, hit, need, wait_for

from hivetrail.engines.hive.server import LocalServer


def start_until(box, model, *arguments):
    """Starts a run, and returns once dbt has begun to build the model."""
    has_begun = box.has_begun(model)
    process = box.command("run", *arguments, start_new_session=True)
    wait_for(has_begun, process)
    return process


def assert_all_end(processes):
    deadline = time.monotonic() + 20
    while any(p.is_running() and p.status() != psutil.STATUS_ZOMBIE for p in processes):
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture(scope="module")
def halves(new_site):
    lines = traffic(4)
    parts = ["".join(lines[len(lines) // 2 :]), "".join(lines[: len(lines) // 2])]
    return parts, clean_load(new_site(**SETTINGS), parts)


@pytest.mark.slow
def test_kill_at_several_points(new_site, halves):
    (late, early), expected = halves
    box = new_site(**SETTINGS)
    box.run(box.write("late.log", late[:-3000]))
    [(views,)] = box.query("select count(*) from pageviews")
    logs = [box.write("late.log", late), box.write("early.log", early)]
    with box.command("run", *logs) as process:
        wait_for(lambda: len(list(box.site.raw.rglob("*.gz"))) > 1, process)
        process.kill()
    for model in ("load_files", "ods_requests", "mart_audience_daily"):
        with start_until(box, model, *logs) as process:
            process.kill()
        seen = box.cli("sql", "--format", "csv", "select count(*) from pageviews")
        assert "from the last whole build" in seen.stderr
        assert seen.stdout.split()[1] == str(views)
    shutil.rmtree(box.logs)  # no loaded line is lost
    box.run()
    box.tables().assert_same(expected, ORIGIN)


@pytest.mark.slow
def test_a_full_disk_then_two_runs_at_once(new_site, halves):
    parts, expected = halves
    box = new_site(**SETTINGS)
    logs = [box.write(f"{n}.log", part) for n, part in enumerate(parts)]
    for size in (4_000, 100_000):  # while loading, then while building
        limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size))
        failed = box.cli("run", *logs, code=1, preexec_fn=limit)
        assert "again" in failed.stderr
    with start_until(box, "costs", *logs) as first:
        second = box.cli("run", *logs)
        assert first.wait() == 0
    assert f"Waiting for hivetrail run (process {first.pid})" in second.stderr
    assert "Nothing new" in second.stderr
    box.tables().assert_same(expected, ORIGIN)


@pytest.mark.parametrize(
    ("stop", "seconds"), [(signal.SIGINT, 0.1), (signal.SIGINT, 0.8), (signal.SIGKILL, 0.5)]
)
@pytest.mark.slow
def test_no_worker_outlives_a_run(new_site, stop, seconds):
    """After 0.1 s the workers are still importing."""
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("one core needs no workers")
    box = new_site(**FIXED)
    for name in "ab":
        box.write(
            name,
            [
                hit("10.0.0.1", "2025-03-12 10:00:00", f"/{os.urandom(40).hex()}")
                for _ in range(60_000)
            ],
        )
    with box.command("run", box.logs, start_new_session=True) as process:
        wait_for(lambda: len(psutil.Process(process.pid).children()) > 2, process)
        workers = psutil.Process(process.pid).children()
        time.sleep(seconds)
        os.killpg(process.pid, stop) if stop == signal.SIGINT else process.kill()
        _, errors = process.communicate(timeout=30)
    assert_all_end(workers)
    if stop == signal.SIGINT:
        assert (process.returncode, "Traceback" in errors) == (130, False), errors


@pytest.mark.slow_hive
def test_hive_dies_is_killed_and_is_moved(new_site, halves):
    need("java")
    (late, early), expected = halves
    box = new_site(**SETTINGS)
    box.engine, hive = "hive", ("--engine", "hive")
    server = LocalServer(box.site)

    for stop in (signal.SIGINT, signal.SIGKILL):
        with start_until(box, "load_batch", *hive, box.write("late.log", late)) as process:
            java = psutil.Process(server.running().pid)
            process.send_signal(stop)
            assert "Traceback" not in process.communicate(timeout=60)[1]
        assert_all_end([java])
    box.cli("run", *hive)

    with start_until(box, "ods_requests", *hive, box.write("early.log", early)) as process:
        time.sleep(1.5)
        os.kill(server.running().pid, signal.SIGKILL)
        errors = process.communicate(timeout=120)[1]
    assert (process.returncode, "Traceback" in errors) == (1, False)
    assert "incomplete" in box.cli("sql", "select 1", code=1).stderr
    box.cli("run", *hive)
    assert server.running() is None
    box.tables().assert_same(expected, ORIGIN)

    moved = new_site()
    moved.engine, moved.site = "hive", type(box.site)(moved.logs / "my 茶 site")
    shutil.copytree(box.site.root, moved.site.root)
    assert "incomplete" in moved.cli("sql", "select 1", code=1).stderr
    moved.cli("run", *hive)
    moved.tables(["visits"]).assert_same(box.tables(["visits"]))
