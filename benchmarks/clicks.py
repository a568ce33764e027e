"""How long the dashboard takes to answer a click on its first screen."""

import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

CLICKS = ("", "&source=google", "&source=google&page=/cart", "&device=mobile", "&channel!=direct")


@contextmanager
def serving(*sites: Path) -> Iterator[str]:
    """Yields the dashboard's address."""
    command = [sys.executable, "-m", "hivetrail", "serve", "--no-browser"]
    command += [f"--site={site}" for site in sites]
    with subprocess.Popen(
        [*command, "--port=0"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout is not None
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def seconds_per_click(site: Path) -> dict[str, float]:
    """Each is asked once, so no answer has been seen before."""
    times = {}
    with serving(site) as address:
        for click in CLICKS:
            start = time.perf_counter()
            urllib.request.urlopen(address + click).read()
            times[click.lstrip("&") or "opening"] = time.perf_counter() - start
    return times
