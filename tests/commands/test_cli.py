"""The commands as a user meets them."""

import json
import socket
import stat
import subprocess
import sys
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from support import FIXED, UA, hit, need

LINE = hit("192.0.2.1", "2025-03-12 10:00:00", "/a")
HOSTILE = hit("192.0.2.2", "2025-03-12 10:00:00", "/\\x1B[2J\u202e", agent="=cmd|' /C calc'!A0")


@pytest.fixture(scope="module")
def loaded(new_site):
    box = new_site()
    box.first = box.cli(
        "run",
        "-",
        stdin=LINE + LINE.replace(":00 ", ":09 ") + HOSTILE + "\x1b]0;junk\x07\n",
        env={"TZ": "UTC"},
    )
    return box


def snapshot(folder):
    return {p: p.read_bytes() for p in folder.rglob("*") if p.is_file() and p.name != ".lock"}


def test_the_summary(loaded):
    assert "3 page views (PV), 2 visitors (UV), 2 visits" in loaded.first.stdout
    assert "Found timezone UTC; saved" in loaded.first.stderr
    assert loaded.site.settings_file.read_text().endswith("\ntimezone: UTC\n")
    assert "# exclude_pages:" in loaded.site.settings_file.read_text()
    assert stat.S_IMODE(loaded.site.root.stat().st_mode) == 0o700


def test_with_nothing_new_neither_dbt_nor_an_engine_starts(loaded):
    script = "import sys\nfrom hivetrail.cli.main import main\ntry: main()\nfinally: print('dbt' in sys.modules, 'duckdb' in sys.modules)"
    arguments = [
        "run",
        "--site",
        loaded.site.root,
        loaded.write("copy.log", LINE),
        loaded.write("empty.log", ""),
    ]
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True
    )
    assert done.stdout == "False False\n"
    assert "Nothing new" in done.stderr


def test_text_stays_text(loaded):
    query = "select path, user_agent, -1 as n from ods_requests where ip = '192.0.2.2'"
    assert (
        loaded.cli("sql", "--format", "csv", query).stdout
        == "path,user_agent,n\n/\\x1B[2J\\u202e,'=cmd|' /C calc'!A0,-1\n"
    )
    shown = loaded.first.stdout + loaded.cli("sql", query).stdout + loaded.cli("status").stdout
    shown += loaded.cli("sql", "select '\\033[2J'").stdout
    assert not {"\x1b", "\x07", "\u202e"} & set(shown)


def test_status_for_schedulers(loaded, new_site):
    status = json.loads(loaded.cli("status", "--format", "json").stdout)
    assert (status["lines"], status["outcomes"]) == (4, {"pageview": 3, "rejected": 1})
    assert (status["days"], status["newest_request"]) == (["2025-03-12"], "2025-03-12T10:00:09Z")
    assert (
        "no request from the last 24 hours"
        in loaded.cli("status", "--max-age-hours", 24, code=4).stderr
    )

    box = new_site(**FIXED)
    fresh = box.write(
        "a.log",
        hit("192.0.2.1", f"{datetime.now(UTC):%F %T}", "/") + hit("192.0.2.1", "2099-01-01", "/"),
    )
    refused = box.cli("run", fresh, box.write("b.gz", b"\x1f\x8b\x08 damaged"), code=3)
    assert "b.gz was not loaded" in refused.stderr
    box.cli("status", "--max-age-hours", 1)
    box.cli("status", "--max-age-hours", 0, code=4)


@pytest.fixture(scope="module")
def wrong_repository():
    class Wrong(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"not a jar")

    with HTTPServer(("127.0.0.1", 0), Wrong) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("is_new", [True, False])
@pytest.mark.parametrize(
    "fault", ["missing", "not a log", "setting", "no java", "download", "unreachable"]
)
def test_a_failure_is_one_message_and_changes_nothing(
    loaded, new_site, wrong_repository, tmp_path, fault, is_new
):
    box = new_site() if is_new else loaded
    log, hive = (
        box.write("new.log", hit("192.0.2.9", "2025-03-13 10:00:00", "/new")),
        ["--engine", "hive"],
    )
    if fault == "download":
        need("java")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        arguments, settings, environment, message = {
            "missing": ([log, "absent.log"], "", {}, "There is no file absent.log"),
            "not a log": (
                [box.write("poem.txt", "Roses are red\n")],
                "",
                {},
                "poem.txt was not loaded",
            ),
            "setting": ([log], "visit_gap: 5", {}, "did you mean visit_gap_seconds"),
            "no java": (
                [log, *hive],
                "",
                {"HIVETRAIL_JAVA": "/absent/java"},
                "needs Java 17 or 21",
            ),
            "download": (
                [log, *hive],
                "",
                {"HIVETRAIL_CACHE": str(tmp_path), "HIVETRAIL_MAVEN_REPOSITORY": wrong_repository},
                "checksum is wrong",
            ),
            "unreachable": (
                [log, *hive],
                f"hive: {{host: 127.0.0.1, port: {closed.getsockname()[1]}}}",
                {},
                "Cannot connect to Hive",
            ),
        }[fault]
        if settings:
            box.site.root.mkdir(exist_ok=True)
            box.site.settings_file.write_text(settings)
        before = snapshot(box.site.root), box.site.root.exists()
        failed = box.cli("run", *arguments, code=1, env=environment)
    after = snapshot(box.site.root), box.site.root.exists()
    loaded.site.settings_file.write_text("timezone: UTC\n")
    assert message in failed.stderr
    assert failed.stderr.count("\n") == 1
    assert after == before


def test_an_empty_file_cannot_start_a_site(new_site):
    box = new_site()
    assert "is empty" in box.cli("run", box.write("a.log", ""), code=1).stderr
    assert not box.site.root.exists()
    assert "There is no site" in box.cli("sql", "select 1", code=1).stderr


def test_a_newer_format_is_refused(new_site):
    box = new_site(**FIXED)
    (box.site.root / "FORMAT").write_text("3\n")
    for command in (["run"], ["status"], ["sql", "select 1"]):
        assert "upgrade hivetrail" in box.cli(*command, code=1).stderr


@pytest.mark.slow
def test_doubtful_figures_are_explained(new_site, capsys):
    box = new_site(**FIXED, visitor="cookie:uid")
    box.run(box.write("a.log", hit("-", "2025-03-12 10:00:00", "/a", 301)))
    said = capsys.readouterr().err
    assert "No request is for a page. Most are redirects" in said
    assert "no client address" in said and "REDACTED" in said

    box.configure(visitor="ip_agent")
    edges = [hit(f"172.70.0.{n}", "2025-03-12 10:00:00", "/a", agent="-") for n in range(5)]
    box.run(box.write("b.log", edges))
    assert "Nearly everyone is a bot, and the busiest is (no agent)" in capsys.readouterr().err

    box.run(box.write("c.log", [line.replace('"-"\n', f'"{UA}"\n') for line in edges]))
    for text in (capsys.readouterr().out, box.site.report_file.read_text()):
        assert "only the address of a proxy (Cloudflare)" in text
