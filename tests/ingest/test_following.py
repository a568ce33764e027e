"""`hivetrail run --follow`, as a process beside a log that is being written."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest
from histories import SETTINGS, clean_load, traffic
from support import FIXED, ORIGIN, hit, wait_for

from hivetrail.errors import HivetrailError


@contextmanager
def following(box, *logs):
    """Yields the process, and a function that gives what it has said."""
    said = box.logs.parent / "said.txt"
    with said.open("w") as file, box.command("run", "--follow", *logs, stderr=file) as process:
        try:
            yield process, said.read_text
        finally:
            process.kill()
    assert "Traceback" not in said.read_text()


def has_lines(box, count):
    def condition():
        time.sleep(0.1)
        with suppress(HivetrailError):
            return box.query("select sum(line_count) from mart_line_audit") == [(count,)]

    return condition


def append(path, text):
    with path.open("a") as file:
        file.writelines(text)


@pytest.mark.slow
def test_it_ends_in_the_rows_of_one_clean_load(new_site):
    lines, box = traffic(5, days=5), new_site(**SETTINGS)
    a, b, c, d, e = (len(lines) * n // 6 for n in range(1, 6))
    log = box.write("access.log", "")
    with following(box, log) as (process, said):
        wait_for(lambda: "empty" in said(), process)
        append(log, [*lines[:a], lines[a][:30]])
        wait_for(has_lines(box, a + 1), process)

        box.site.settings_file.write_text("goals: [")
        append(log, [lines[a][30:], *lines[a + 1 : b]])
        wait_for(lambda: "hivetrail.yml" in said().partition("Loaded")[2], process)
        log.rename(log.with_name("access.log.1"))
        append(log, lines[b:c])
        box.configure()
        wait_for(has_lines(box, c), process)

        has_begun = box.has_begun("pageviews")
        append(log, lines[c:d])
        wait_for(has_begun, process)  # and is killed there

    append(log, lines[d:e])
    log.with_name("access.log.1").rename(log.with_name("access.log.2"))
    box.write("access.log.1", log.read_bytes())
    log.write_text("".join(lines[e:]))
    with following(box, log) as (process, said):
        wait_for(has_lines(box, len(lines)), process)
        process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 0, said()
    box.tables().assert_same(clean_load(new_site(**SETTINGS), ["".join(lines)]), ORIGIN)


@pytest.mark.slow
def test_other_commands_get_their_turn_and_the_report_follows(new_site):
    box, at = new_site(**FIXED), "2025-03-12 10:0{}:00".format
    log = box.write("access.log", [hit("192.0.2.1", at(0), "/a"), hit("192.0.2.2", at(0), "/b")])
    box.run(log)
    with following(box) as (process, said):  # the logs that the site has
        wait_for(lambda: "Following" in said(), process)
        assert "Erased 1 line" in box.cli("erase", "--ip", "192.0.2.1", "--yes").stdout
        append(log, hit("192.0.2.2", at(1), "/a-later-page"))
        wait_for(lambda: "/a-later-page" in box.site.report_file.read_text(), process)
    assert box.query("select ip, page from pageviews order by page") == [
        ("192.0.2.2", "/a-later-page"),
        ("192.0.2.2", "/b"),
    ]


@pytest.mark.parametrize(
    ("logs", "message"),
    [([], "Name the log"), (["-"], "cannot be followed"), (["no.log"], "There is no file")],
)
def test_what_cannot_be_followed_is_refused(new_site, logs, message):
    assert message in new_site().cli("run", "--follow", *logs, code=1).stderr


@pytest.mark.parametrize(("arguments", "code"), [(["--follow"], 0), ([], 130)])
@pytest.mark.parametrize("failure", ["RuntimeError", "OSError", "HivetrailError"])
def test_a_stop_that_a_library_turns_into_a_failure_is_still_a_stop(
    new_site, arguments, code, failure
):
    script = f"""
import signal
from hivetrail.build.run import Run
from hivetrail.cli.main import main
from hivetrail.errors import HivetrailError

def interrupted(*_, **__):
    try:
        signal.raise_signal(signal.SIGTERM)
    except KeyboardInterrupt:
        raise {failure}("Query interrupted") from None

Run.update = interrupted
main()
"""
    box = new_site(**FIXED)
    log = box.write("access.log", hit("192.0.2.1", "2025-03-12 10:00:00", "/"))
    command = [sys.executable, "-c", script, "run", *arguments, "--site", box.site.root, log]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (ended.returncode, "interrupted" in ended.stderr) == (code, False)
