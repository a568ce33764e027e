"""Works out from people's requests which paths are not pages, and which parameters name pages."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from functools import lru_cache

from hivetrail_parser.domains import parents
from hivetrail_parser.urls import Url, parameters, split_url

from hivetrail.settings.detect.samples import Row

_EMBEDDED_WITHIN_MS = 5000
_FOLDER_DEPTH = 3
_SCRIPT = re.compile(r".*(?:\.(?:php\d?|aspx?|jsp|cgi|pl|cfm|do|action)|^/)")
_USUAL_NAMES = re.compile(r"p|title|page|page_id|cat|t|f|article|topic|route|[a-z_]*id")
# Clicks, sessions, searches and ways of showing a page.
_NEVER_NAMES = re.compile(
    r"(?i)utm_.*|.?sid|_.*|next|url|e?mail"
    r"|.*(?:clid|clkid|sess|token|_vid|srsltid|click|campaign|redirect|return).*"
    r"|[gw]braid|gad_.*|mc_.*|ref.*|aff.*|from|s|q|query|search|keywords?|sort.*|order.*|v"
)


def _own_referrers(rows: list[Row], hosts: list[str]) -> dict[str | None, Url]:
    """With no hosts known, any referrer that is no known source may be the site."""

    def is_own(row: Row) -> object:
        above = parents(row["referrer_host"] or "")
        return not set(hosts).isdisjoint(above) if hosts else row["referrer_url"]

    examples = {row["referrer"]: row for row in rows}
    return {referrer: split_url(referrer) for referrer, row in examples.items() if is_own(row)}


def infer_asset_paths(rows: list[Row], hosts: list[str]) -> list[str]:
    """Folders that the site's own pages embed, though what is in them has no extension."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    viewed: dict[tuple[str, str], list[int]] = defaultdict(list)
    own = _own_referrers(rows, hosts)
    for row in rows:
        referring = own.get(row["referrer"])
        for folder in _folders(referring.path) if referring else ():
            counts[folder]["referred"] += 1
        if row["kind"] != "page" or row["hint"] not in (None, "call"):
            continue
        times = viewed.get((row["client_id"], referring.path if referring else ""), [])
        before = bisect_right(times, row["epoch_ms"])
        # People take longer than this to reach a thank-you page.
        is_prompt = before > 0 and row["epoch_ms"] - times[before - 1] <= _EMBEDDED_WITHIN_MS
        for folder in _folders(row["path"]):
            counts[folder].update(
                views=1, internal=bool(referring), prompt=is_prompt, bare=row["path"] == folder
            )
        viewed[row["client_id"], row["path"]].append(row["epoch_ms"])
    patterns: list[str] = []
    for folder, count in sorted(counts.items()):
        views = count["views"]
        is_embedded = count["internal"] >= 0.6 * views and count["prompt"] >= 0.25 * views
        is_new = not any(f"{above}/*" in patterns for above in _folders(folder))
        if views >= 30 and is_embedded and count["referred"] <= 0.01 * views and is_new:
            patterns += [folder] if count["bare"] else []
            patterns += [f"{folder}/*"] if count["bare"] < views else []
    return patterns


@lru_cache(20_000)
def _folders(path: str) -> list[str]:
    """`/a` and `/a/b` for `/a/b`, as far as a pattern can name them."""
    plain = re.match(rf"(?:/[^/*?]+(?=/|$)){{0,{_FOLDER_DEPTH}}}", path)
    parts = plain[0].split("/") if plain else []
    return ["/".join(parts[:end]) for end in range(2, len(parts) + 1)]


def infer_keep_query(rows: list[Row], hosts: list[str]) -> list[str] | bool:
    """Parameters that many views of a script have, with values that people had open."""
    opened = {url.local() for url in _own_referrers(rows, hosts).values()}
    pages = [row for row in rows if row["kind"] == "page"]
    views = Counter(row["path"] for row in pages)
    values: dict[tuple[str, str], list[str]] = defaultdict(list)
    opened_values: dict[tuple[str, str], set[str]] = defaultdict(set)
    for row in pages:
        if row["query"] and _SCRIPT.fullmatch(row["path"]):
            is_open = (
                f"{row['path']}?{row['query']}" in opened or row["referrer_channel"] == "search"
            )
            for name, value in parameters(row["query"]).items():
                values[row["path"], name].append(value)
                opened_values[row["path"], name].update([value] if is_open else [])
    found = set()
    for (path, name), seen in values.items():
        distinct, open_count = len(set(seen)), len(opened_values[path, name])
        if _USUAL_NAMES.fullmatch(name):
            is_varied = distinct >= 2 and open_count >= 1
        else:  # an id of a click is never the same twice
            is_varied = open_count >= 5 and distinct * 2 <= len(seen)
        is_plain = re.fullmatch(r"\w{1,40}", name) and not _NEVER_NAMES.fullmatch(name)
        if len(seen) * 5 >= views[path] * 2 and is_varied and is_plain:
            found.add(name)
    return sorted(found) or False
