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
from hivetrail.build.reading import reading
from hivetrail.cli.output import table_text
from hivetrail.engines.interface import plain
from hivetrail.site.folder import Site

from .clicks import seconds_per_click
from .forms import CRAWLED_LINES_PER_LINE, DECLARED, FORMS, rewritten
from .measure import Cost, disk_used, measure

HIVETRAIL = Path(sys.executable).with_name("hivetrail")
FOLDER = Path("build/bench").resolve()
# A smaller site needs its first days to learn what its people do, and takes a few bots for them.
FEWEST_LINES_A_DAY = 1000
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


def first_load(
    run: list[str | Path], log: Path, site: Site, *, with_goaccess: bool
) -> tuple[int, list[list[object]]]:
    """The number of lines, and a row for each program."""
    with log.open("rb") as file:
        count = sum(1 for _ in file)  # which also puts the file in the page cache for both
    rows = []
    if with_goaccess:
        goaccess = ["goaccess", "--no-global-config", "--log-format=COMBINED", "--no-progress"]
        cost = measure([*goaccess, "--output", FOLDER / "goaccess.html", log])
        rows.append(row("GoAccess", count, cost))
    cost, (disk, files) = measure(run), disk_used(site.root)
    used = f"{disk / 1e6:,.0f} MB, {disk / log.stat().st_size:.0%}, {files:,} files"
    return count, [*rows, row("hivetrail", count, cost, used)]


def show(rows: list[list[object]]) -> None:
    print(table_text(["", "wall s", "lines/s", "CPU s", "peak MB", "disk"], rows, 40))


def say_times(title: str, times: dict[str, float]) -> None:
    print(f"{title}:", ", ".join(f"{name} {seconds:.1f} s" for name, seconds in times.items()))


def time_exports(site: Site, engine: str) -> None:
    """Of pageviews. Hive is as slow to send its rows for one format as for another."""
    for form in ("parquet", "csv", "json") if engine == "duckdb" else ("parquet",):
        options: list[str | Path] = ["--site", site.root, "--format", form, "--output", FOLDER]
        cost = measure([HIVETRAIL, "export", "pageviews", *options])
        (FOLDER / f"pageviews.{form}").unlink()
        print(f"Export as {form}: {cost.wall:.1f} s, {cost.memory / 1e6:.0f} MB")


def compare_on(log: Path, engine: str, *, with_goaccess: bool) -> None:
    """Any plain log, with no settings and no truth to check."""
    site = Site(FOLDER / "own-site")
    shutil.rmtree(site.root, ignore_errors=True)
    run: list[str | Path] = [HIVETRAIL, "run", "--site", site.root, "--engine", engine, log]
    show(first_load(run, log, site, with_goaccess=with_goaccess)[1])
    say_times("Stages", json.loads((site.work / "timings.json").read_text()))


def compare(lines: int, days: int, engine: str, form: str, *, with_goaccess: bool) -> None:
    folder = generate(lines // CRAWLED_LINES_PER_LINE if form == "crawled" else lines, days)
    log, site = folder / "days.log", Site(folder / f"site-{engine}")
    next_day, truth = folder / "next-day.log", json.loads((folder / "truth.json").read_text())
    if form != "plain":
        (log, added), (next_day, more) = rewritten(log, form), rewritten(next_day, form)
        truth |= {name: truth[name] + count for name, count in (added + more).items()}
    shutil.rmtree(site.root, ignore_errors=True)
    shutil.copytree(folder / "site", site.root)
    if form == "declared":
        with site.settings_file.open("a") as settings:
            settings.write(f"log_format: {json.dumps(DECLARED)}\n")
    run: list[str | Path] = [HIVETRAIL, "run", "--site", site.root, "--engine", engine, log]
    is_combined = form in ("plain", "crawled", "distinct")
    count, rows = first_load(run, log, site, with_goaccess=with_goaccess and is_combined)
    stages = json.loads((site.work / "timings.json").read_text())
    rows.append(row("  with nothing new", count, measure(run)))
    rows.append(row("  with one more day", count // days, measure([*run, next_day])))

    with reading(site, "bench", engine) as (opened, _):

        def query(hql: str) -> list[tuple[object, ...]]:
            return [tuple(map(plain, values)) for values in opened.query(hql).rows]

        wrong = differences(truth, query)
        [(addresses, agents, urls)] = query(_VARIETY)
        [(address,)] = query("select min(ip) from visits")
    size = log.stat().st_size / 1e6
    print(f"\n{count:,} {form} lines over {days} days, {size:,.0f} MB, on {engine}:", end=" ")
    print(f"{addresses:,} addresses, {agents:,} agents, {urls:,} URLs\n")
    show(rows)
    say_times("\nStages", stages)
    if form == "plain":
        time_exports(site, engine)
    if form == "plain" and engine == "duckdb":
        say_times("Dashboard", seconds_per_click(site.root))
        who: list[str | Path] = ["--site", site.root, "--ip", str(address)]
        commands = {"summary": who[:2], "explain": who, "erase": [*who, "--yes"]}
        say_times("Commands", {n: measure([HIVETRAIL, n, *a]).wall for n, a in commands.items()})
    if form == "distinct":  # its visitors are not the generator's
        return
    if wrong and lines // days < FEWEST_LINES_A_DAY:
        print(f"These differ from the truth: {', '.join(wrong)}.", flush=True)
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
    forms = ["plain", "crawled", *FORMS, "distinct"]
    parser.add_argument("--forms", nargs="+", choices=forms, default=["plain"])
    parser.add_argument("--log", type=Path, help="time this combined log instead")
    given = parser.parse_args()
    if not given.alone and not shutil.which("goaccess"):
        raise SystemExit("Install GoAccess (apt install goaccess), or pass --alone.")
    # The first run on a machine fills the cache, which is not what is being compared.
    warm = generate(3000, 3)
    measure([HIVETRAIL, "run", "--site", warm / "site", "--full-refresh", warm / "days.log"])
    if given.log:
        return compare_on(given.log, given.engine, with_goaccess=not given.alone)
    for lines, form in product(given.lines, given.forms):
        compare(lines, given.days, given.engine, form, with_goaccess=not given.alone)


if __name__ == "__main__":
    main()
