"""Runs both programs on the same generated files, and checks our figures against the truth."""

import argparse
import json
import shutil
import sys
from datetime import timedelta
from itertools import product, takewhile
from pathlib import Path

from examples.shop.files import FIRST_DAY, write_shop
from examples.shop.truth import differences
from hivetrail.build.freshness import reading
from hivetrail.cli.output import table_text
from hivetrail.engines.interface import plain
from hivetrail.site.folder import Site

from .clicks import seconds_per_click
from .forms import DECLARED, FORMS, rewritten
from .measure import Cost, disk_used, measure

HIVETRAIL = Path(sys.executable).with_name("hivetrail")
FOLDER = Path("build/bench").resolve()
_VARIETY = (
    "select count(distinct ip), count(distinct user_agent), count(distinct path) from ods_requests"
)


def generate(lines: int, days: int) -> Path:
    """A log of `days` days, and beside it the day after."""
    folder = FOLDER / f"{lines}-in-{days}"
    if not (folder / "days.log").exists():
        write_shop(folder, lines + lines // days, days + 1)
        last = f"{FIRST_DAY + timedelta(days):[%d/%b/%Y}".encode()
        with (folder / "access.log").open("r+b") as log:
            cut = sum(map(len, takewhile(lambda line: last not in line, log)))
            log.seek(cut)
            (folder / "next-day.log").write_bytes(log.read())
            log.truncate(cut)
        (folder / "access.log").rename(folder / "days.log")
    return folder


def row(name: str, lines: int, cost: Cost, disk: str = "") -> list[object]:
    figures = (round(cost.wall, 1), round(lines / cost.wall), round(cost.cpu, 1))
    return [name, *figures, round(cost.memory / 1e6), disk]


def compare(lines: int, days: int, engine: str, form: str, *, with_goaccess: bool) -> None:
    folder = generate(lines, days)
    log, site = folder / "days.log", Site(folder / f"site-{engine}")
    next_day, truth = folder / "next-day.log", json.loads((folder / "truth.json").read_text())
    if form != "plain":
        (log, junk), (next_day, more_junk) = rewritten(log, form), rewritten(next_day, form)
        truth["lines"] += junk + more_junk
    shutil.rmtree(site.root, ignore_errors=True)
    shutil.copytree(folder / "site", site.root)
    if form == "declared":
        with site.settings_file.open("a") as settings:
            settings.write(f"log_format: {json.dumps(DECLARED)}\n")
    with log.open("rb") as file:
        count = sum(1 for _ in file)  # which also puts the file in the page cache for both
    run: list[str | Path] = [HIVETRAIL, "run", "--site", site.root, "--engine", engine, log]

    rows = []
    if with_goaccess and form in ("plain", "distinct"):
        goaccess = ["goaccess", "--no-global-config", "--log-format=COMBINED", "--no-progress"]
        cost = measure([*goaccess, "--output", folder / "goaccess.html", log])
        rows.append(row("GoAccess", count, cost))
    cost, size = measure(run), log.stat().st_size
    disk = disk_used(site.root)
    rows.append(
        row(f"hivetrail on {engine}", count, cost, f"{disk / 1e6:,.0f} MB, {disk / size:.0%}")
    )
    stages = json.loads((site.work / "timings.json").read_text())
    rows.append(row("  with nothing new", count, measure(run)))
    rows.append(row("  with one more day", count // days, measure([*run, next_day])))

    with reading(site, "bench", engine) as (opened, _):

        def query(hql: str) -> list[tuple[object, ...]]:
            return [tuple(map(plain, values)) for values in opened.query(hql).rows]

        wrong = differences(truth, query)
        [(addresses, agents, urls)] = query(_VARIETY)
    print(f"\n{count:,} {form} lines over {days} days, {size / 1e6:,.0f} MB:", end=" ")
    print(f"{addresses:,} addresses, {agents:,} agents, {urls:,} URLs\n")
    print(table_text(["", "wall s", "lines/s", "CPU s", "peak MB", "disk"], rows, 40))
    print("\nStages:", ", ".join(f"{name} {seconds:.1f} s" for name, seconds in stages.items()))
    if form == "plain" and engine == "duckdb":
        clicks = seconds_per_click(site.root).items()
        print("Dashboard:", ", ".join(f"{name} {seconds:.1f} s" for name, seconds in clicks))
    if form == "distinct":  # its visitors are not the generator's
        return
    if wrong:
        raise SystemExit(f"These differ from the truth: {wrong}")
    print("Every figure equals the generator's truth.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.compare", description=__doc__)
    parser.add_argument("lines", type=int, nargs="*", default=[100_000, 1_000_000, 10_000_000])
    parser.add_argument("--days", type=int, default=30)
    parser.add_argument("--engine", choices=["duckdb", "hive"], default="duckdb")
    parser.add_argument("--alone", action="store_true", help="leave GoAccess out")
    parser.add_argument(
        "--forms", nargs="+", choices=["plain", *FORMS, "distinct"], default=["plain"]
    )
    given = parser.parse_args()
    if not given.alone and not shutil.which("goaccess"):
        raise SystemExit("Install GoAccess (apt install goaccess), or pass --alone.")
    # The first run on a machine fills the cache, which is not what is being compared.
    warm = generate(3000, 3)
    measure([HIVETRAIL, "run", "--site", warm / "site", "--full-refresh", warm / "days.log"])
    for lines, form in product(given.lines, given.forms):
        compare(lines, given.days, given.engine, form, with_goaccess=not given.alone)


if __name__ == "__main__":
    main()
