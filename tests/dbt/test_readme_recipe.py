"""dbt from the repository root against HiveServer2, with hivetrail only starting the server."""

import gzip
import subprocess

import psutil
import pytest
from support import BIN, ROOT, hit, later, need

from hivetrail.engines.hive.connection import Endpoint, connect
from hivetrail.engines.hive.server import LocalServer
from hivetrail.errors import HivetrailError

pytestmark = pytest.mark.slow_hive


@pytest.fixture(scope="module")
def box(new_site):
    need("java")
    box = new_site()
    box.cli("hive", "up")
    yield box
    box.cli("hive", "down")
    assert "not running" in box.cli("hive", "status").stdout


def dbt(box, *arguments):
    # A small split size, so that Hive shares the W3C file between tasks.
    variables = (
        f"{{raw_logs: {box.logs}, hosts: [example.com], split_bytes: 20000, goals: {{b: /b}}}}"
    )
    script = 'source "$0" && exec "$@"'
    command = [
        "bash",
        "-c",
        script,
        box.site.root / "hive/env.sh",
        BIN / "dbt",
        *arguments,
        "--vars",
        variables,
    ]
    command += ["--target-path", box.site.work / "target", "--log-path", box.site.work]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=1200)
    assert done.returncode == 0, done.stdout[-6000:]
    return done.stdout


def beeline(box, query):
    options = ("--outputformat=csv2", "--showHeader=false", "--silent=true")
    return box.cli("beeline", *options, "-e", query).stdout.split("\n")[:-1]


def test_the_server_is_private(box):
    server = LocalServer(box.site)
    running = server.running()
    listening = [
        c.laddr for c in psutil.Process(running.pid).net_connections() if c.status == "LISTEN"
    ]
    assert [(address.ip.removeprefix("::ffff:"), address.port) for address in listening] == [
        ("127.0.0.1", running.port)
    ]
    with (
        pytest.raises(HivetrailError, match="Cannot connect"),
        connect(Endpoint(server.endpoint(running).cluster, "guess")),
    ):
        pass


def test_seed_run_test_docs_and_beeline(box):
    def w3c(header, row):
        # Evenly spaced requests would be a poll.
        times = (later("2025-03-01 00:00:00", n * 100 + n % 2 * 40) for n in range(700))
        return f"#Fields: date time {header}\n" + "".join(f"{at} {row}\n" for at in times)

    (box.logs / "2025-03-01").mkdir()
    box.write(
        "2025-03-01/iis.log",
        w3c("c-ip cs-uri-stem", "192.0.2.1 /a") + w3c("cs-uri-stem c-ip", "/b 192.0.2.2"),
    )
    box.write(
        "old log.gz",
        gzip.compress((hit("192.0.2.3", "2025-03-02 10:00:00", "/c") + "junk\rjunk\n").encode()),
    )
    box.write("_SUCCESS", "")
    for command in (["seed"], ["run"], ["test"], ["docs", "generate"]):
        dbt(box, *command)
    pages = "select page, sum(pv) from mart_pages_daily group by page order by page"
    assert beeline(box, pages) == ["/a,700", "/b,700", "/c,1"]
    assert beeline(box, "select raw_line from ods_rejects") == ["junk\\x0Djunk"]
    assert "is_bounce,boolean,The visit has one view." in beeline(box, "describe visits")
