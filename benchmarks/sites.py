"""Times one `serve` of twenty sites: the page of them all, and twenty readers at once."""

import argparse
import os
import shutil
import subprocess
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import psutil

from .clicks import serving
from .compare import HIVETRAIL, generate

SITES = 20


def seconds_for(address: str) -> float:
    start = time.perf_counter()
    while b"Still loading" in urllib.request.urlopen(address).read():
        pass
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.sites", description=__doc__)
    parser.add_argument("lines", type=int, nargs="?", default=100_000, help="of each site")
    folder = generate(parser.parse_args().lines, 30)
    shutil.rmtree(folder / "sites", ignore_errors=True)
    first, *others = sites = [folder / f"sites/site-{number}" for number in range(SITES)]
    shutil.copytree(folder / "site", first)
    subprocess.run(
        [HIVETRAIL, "run", "--site", first, folder / "days.log"], check=True, capture_output=True
    )
    for site in others:
        shutil.copytree(first, site, copy_function=os.link)

    with serving(*sites) as address, ThreadPoolExecutor(SITES) as readers:
        [server] = psutil.Process().children()
        cold, warm = seconds_for(address), seconds_for(address)
        print(f"The page of {SITES} sites: {cold:.1f} s at first, then {warm:.1f} s.")
        week = "&from=2025-03-24"
        each = [address.replace("/?", f"/{site.name}/?") + week for site in sites]
        rounds = {
            "each on a site of their own": each,
            "the same pages again": each,
            "all on one new page": [f"{each[0]}&tab=audience"] * SITES,
            "each with a filter of their own": [f"{each[0]}&page=/item/{n}" for n in range(SITES)],
        }
        for name, pages in rounds.items():
            times = list(readers.map(seconds_for, pages))
            print(f"{SITES} readers, {name}: {median(times):.1f} s, at most {max(times):.1f} s.")
        list(readers.map(seconds_for, [f"{page}&tab=pages" for page in each]))
        print(f"At rest after that: {server.cpu_percent(5):.1f}% of a core, and", end=" ")
        print(f"{server.memory_info().rss / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
