"""Compares default figures with the clients that plainly ran a browser, for a site with no tracker.

    python -m benchmarks.browsers LOG...

It reads a combined log with none of hivetrail's code. Such a client is an address and an agent that
does not call itself a program, and that within a minute of a page fetched a script or style and a
picture or font, or made a call that only the site's scripts make.
"""

import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from xopen import xopen

from benchmarks.tracker import GAP_SECONDS, Figures, our_figures
from hivetrail.site.folder import Site

_LINE = re.compile(r'(\S+) .*?\[(.*?)\] "(\S+) (\S+).*?" (?:200|304) \S+ ".*?" "(Mozilla.*?)"')
_PROGRAM = re.compile(
    r"(?i)bot|crawl|spider|headless|lighthouse|preview|fetch|scan|google[-o ]|http|@"
)
# The first that a target matches. What matches none is a page.
_KINDS = {
    "call": re.compile(r"wc-ajax=get_refreshed_fragments|guest\.vary\.php"),
    "script": re.compile(r"(?i)^[^?]*\.(?:js|css)(?:\?|$)"),
    "picture": re.compile(r"(?i)^[^?]*\.(?:png|jpe?g|gif|webp|avif|svg|woff2?|ttf)(?:\?|$)"),
    "other": re.compile(
        r"^[^?]*\.(?!php|html?)\w{1,5}(?:\?|$)|^/+(?:wp-|xmlrpc|cpsess|admin/)|/feed"
    ),
}


def browser_figures(log: Path) -> Figures:
    seconds: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with xopen(log, "rt", errors="replace") as lines:
        for ip, when, method, target, agent in (m.groups() for m in map(_LINE.match, lines) if m):
            kind = next((name for name, shape in _KINDS.items() if shape.search(target)), None)
            if not _PROGRAM.search(agent) and (kind or method == "GET"):
                at = datetime.strptime(when, "%d/%b/%Y:%H:%M:%S %z").timestamp()
                seconds[ip, agent][kind or "page"].append(at)
    pages = {client: sorted(of["page"]) for client, of in seconds.items() if _ran_a_browser(of)}
    gaps = [b - a for times in pages.values() for a, b in pairwise(times)]
    visits = len(pages) + sum(gap >= GAP_SECONDS for gap in gaps)
    return Figures(sum(map(len, pages.values())), visits, set(pages))


def _ran_a_browser(seconds: dict[str, list[float]]) -> bool:
    def followed_a_page(kind: str) -> bool:
        return any(0 <= at - page <= 60 for at in seconds[kind] for page in seconds["page"])

    return followed_a_page("call") or (followed_a_page("script") and followed_a_page("picture"))


def main(logs: list[Path]) -> None:
    for log in logs:
        with tempfile.TemporaryDirectory() as root:
            run = [sys.executable, "-m", "hivetrail", "run", "--site", root, str(log)]
            subprocess.run(run, check=True, capture_output=True)
            ours, _ = our_figures(Site(Path(root)))
        theirs = browser_figures(log)
        kept = len(theirs.clients & ours.clients) / len(theirs.clients)
        print(
            f"{log.name}: {ours.visits:,} visits beside the browsers' {theirs.visits:,}, or "
            f"{ours.visits / theirs.visits:.2f} times. {kept:.1%} of those clients have a view."
        )


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
