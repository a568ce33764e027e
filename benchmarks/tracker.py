"""Compares a log's default figures with those of a tracker that ran on the same site.

    python -m benchmarks.tracker FOLDER

The folder holds access.log, and tracker.tsv with each beacon's time, ip, user_agent and cookie.
"""

import csv
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from hivetrail.build.reading import reading
from hivetrail.site.folder import Site

GAP_SECONDS = 1800
_CLIENTS = """
    select distinct requests.ip, requests.user_agent
    from int_requests as requests
    inner join {table} as chosen
        on requests.dt = chosen.dt and requests.visitor_id = {id}
"""


@dataclass(frozen=True)
class Figures:
    views: int
    visits: int
    clients: set[tuple[str, str]]  # address and agent


def tracker_figures(path: Path) -> Figures:
    with path.open(encoding="utf-8") as file:
        beacons = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    times = defaultdict(list)
    for beacon in beacons:
        times[beacon["cookie"]].append(datetime.fromisoformat(beacon["time"]).timestamp())
    gaps = [b - a for seen in times.values() for a, b in pairwise(sorted(seen))]
    visits = len(times) + sum(gap >= GAP_SECONDS for gap in gaps)
    return Figures(len(beacons), visits, {(b["ip"], b["user_agent"]) for b in beacons})


def our_figures(site: Site) -> tuple[Figures, set[tuple[str, str]]]:
    """Also the clients that were bots on any day."""
    with reading(site, "benchmark", None) as (engine, _):
        [(views, visits)] = engine.query("select sum(pageviews), count(*) from visits").rows
        people, bots = (
            {(ip, agent) for ip, agent in engine.query(_CLIENTS.format(table=table, id=key)).rows}
            for table, key in (
                ("pageviews", "coalesce(chosen.new_address_id, chosen.visitor_id)"),
                ("bot_days", "chosen.visitor_id"),
            )
        )
    return Figures(views, visits, people), bots


def main(folder: Path) -> None:
    theirs = tracker_figures(folder / "tracker.tsv")
    with tempfile.TemporaryDirectory() as root:
        run = [sys.executable, "-m", "hivetrail", "run", "--site", root, str(folder / "access.log")]
        subprocess.run(run, check=True, capture_output=True)
        ours, bots = our_figures(Site(Path(root)))
    print(f"{'':8}{'tracker':>10}{'hivetrail':>10}{'ratio':>7}")
    for name, tracked, counted in (
        ("views", theirs.views, ours.views),
        ("visits", theirs.visits, ours.visits),
        ("clients", len(theirs.clients), len(ours.clients)),
    ):
        print(f"{name:8}{tracked:>10,}{counted:>10,}{counted / tracked:>7.2f}")
    never_bots = 1 - len(theirs.clients & bots) / len(theirs.clients)
    viewing = len(theirs.clients & ours.clients) / len(theirs.clients)
    print(
        f"Of the tracker's clients, {never_bots:.1%} are never bots and {viewing:.1%} have a view."
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
