"""Times `run --follow`: from a line to an open dashboard, at rest, and over many builds."""

import argparse
import shutil
import subprocess
import time
import urllib.request
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

import psutil

from .clicks import serving
from .compare import HIVETRAIL, generate
from .measure import disk_used

POLL_SECONDS = 0.3  # as the page's own script
_AGENT = "Mozilla/5.0 (X11; Linux x86_64; rv:147.0) Gecko/20100101 Firefox/147.0"


def add_view(log: Path, number: int) -> None:
    """Just after the log's last line, so that the day being rebuilt is a full one."""
    with log.open("r+b") as file:
        file.seek(-2000, 2)
        last = file.read().decode().rpartition(" [")[2][:26]
        at = datetime.strptime(last, "%d/%b/%Y:%H:%M:%S %z").astimezone(UTC)
        for path in (f"/live/{number}", "/a.css", "/a.png"):
            start = f"100.64.{number // 250}.{number % 250} - - [{at:%d/%b/%Y:%H:%M:%S} +0000]"
            file.write(f'{start} "GET {path} HTTP/1.1" 200 5 "-" "{_AGENT}"\n'.encode())


def build_shown(address: str) -> bytes:
    return bytes(urllib.request.urlopen(address.replace("/?", "/edition?")).read()).split(b",")[0]


def seconds_to_show(address: str, log: Path, number: int) -> float:
    before, start = build_shown(address), time.perf_counter()
    add_view(log, number)
    while build_shown(address) == before:
        time.sleep(POLL_SECONDS)
    urllib.request.urlopen(address).read()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.live", description=__doc__)
    parser.add_argument("lines", type=int, nargs="?", default=1_000_000)
    parser.add_argument("--builds", type=int, default=20)
    given = parser.parse_args()
    folder = generate(given.lines, 30)
    site, log = folder / "site-live", Path(shutil.copy(folder / "days.log", folder / "live.log"))
    shutil.rmtree(site, ignore_errors=True)
    shutil.copytree(folder / "site", site)
    command: list[str | Path] = [HIVETRAIL, "run", "--site", site, log]
    subprocess.run(command, check=True, capture_output=True)

    with (
        subprocess.Popen([*command, "--follow"], stderr=subprocess.DEVNULL) as follower,
        serving(site) as address,
    ):
        try:
            process, times = psutil.Process(follower.pid), []
            for number in range(1, given.builds + 1):
                times.append(seconds_to_show(address, log, number))
                if number % max(given.builds // 10, 1) == 0:
                    size, files = disk_used(site)
                    memory = process.memory_info().rss
                    used = f"{memory / 1e6:.0f} MB; {files} files of {size / 1e6:.1f} MB"
                    print(f"After {number} builds: {used}", flush=True)
            print(f"A line shows in {median(times):.1f} s, and at most {max(times):.1f} s.")
            time.sleep(10)  # the report is written now
            print(f"At rest it takes {process.cpu_percent(20):.1f}% of a core.")
        finally:
            follower.terminate()


if __name__ == "__main__":
    main()
