"""Random histories of a log: growing, rotated, compressed, repeated, joined, overlapping and late."""

import bz2
import gzip
import lzma
import random
from contextlib import contextmanager
from datetime import date
from itertools import pairwise
from unittest import mock

from ruamel.yaml import YAML
from support import FIXED, OWN, hit, later, walk

from examples.shop import world
from examples.shop.traffic import Shop
from hivetrail.engines.duckdb import batch_files, writing

SETTINGS = FIXED | YAML(typ="safe").load(world.SETTINGS) | {"asset_paths": ["/image/*"]}
SETTINGS["goals"] |= {"posted": {"match": "POST /order", "value": 40}, "tip": "event:tip"}
LONG = 70  # days, which is more than any rule looks back
CODECS = {"": bytes, ".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}


def traffic(seed, days=16):
    """Shop traffic, with the cases in which one day's lines change another day's rows."""
    shop = Shop(120 * 16 // max(days, 16), days, seed)
    lines = "".join(shop.days(date(2025, 2, 20), days)).splitlines(keepends=True)
    lines += walk("10.0.0.1", "2025-02-21 22:00:00", ["/item/1", "/cart"] * 150, every=1500)
    for day in ("2025-02-22", "2025-02-25", "2025-02-28", "2025-03-02"):
        eve = f"{day} 23:59:58"
        lines += walk("10.0.0.2", eve, ["/item/1", "/cart", "/checkout", "POST /order"])
        lines += [
            hit("10.0.0.3", eve, "/a"),
            hit("10.0.0.3", later(eve, 4), "/a?sync", referrer=f"{OWN}/a"),
        ]
        lines += [hit("10.0.0.4", later(eve, -80000), "/a"), hit("10.0.0.4", eve, "/robots.txt")]
        # Its beacons come after midnight, and each day reports the same order again.
        beacons = ["e=view&u=/b", "e=view&u=/c", "e=tip&v=2&id=7&variant=c", "e=leave&u=/c&v=9"]
        lines += walk("10.0.0.6", eve, ["/b", *(f"/_ht?{query}" for query in beacons)], every=5)
    lines += [
        hit("10.0.0.2", "2024-11-30 10:00:00", "/"),
        hit("10.0.0.3", "2099-01-01 00:00:00", "/"),
    ]
    if days >= LONG:
        # In Berlin the clocks change on 30 March. This touch is just under 30 days before its order.
        lines += [
            hit("10.0.0.5", "2025-03-10 22:50:00", "/item/1?utm_source=letter"),
            *walk("10.0.0.5", "2025-04-09 22:10:00", ["/item/1", "POST /order"]),
        ]
    lines.sort(
        key=lambda line: (
            line.split("/")[2][:4],
            "NovFebMarAprMay".find(line.split("/")[1]),
            line.split("[")[1][:20],
        )
    )
    chance = random.Random(seed)
    for junk in ("junk\n", "\n", lines[40], lines[40][:60] + "\n"):
        lines.insert(chance.randrange(len(lines)), junk)
    return lines


def history(lines, seed, files):
    """The final files, and what is offered to each run on the way there."""
    chance = random.Random(seed)
    cuts = [0, *sorted(chance.sample(range(50, len(lines) - 50, 20), files - 1)), len(lines)]
    finals = ["".join(lines[a:b]).encode() for a, b in pairwise(cuts)]
    offers = []
    for final in chance.sample(finals, files):
        offers.append({"access.log": final[: chance.randrange(500, len(final))]})  # mid-line
        suffix = chance.choice(list(CODECS))
        offers.append({f"access.log.1{suffix}": CODECS[suffix](final)})
        offers[chance.randrange(len(offers))][f"copy{len(offers)}"] = final[
            : chance.randrange(500, len(final))
        ]
    across = chance.choice(cuts[1:-1])
    pieces = {
        "tail": "".join(
            lines[across - chance.randrange(10, 50) : across + chance.randrange(10, 50)]
        ),
        "joined": b"".join(chance.sample(finals, 2)).replace(b"\n", b"\r\n"),
    }
    for name, piece in pieces.items():
        chance.choice(offers)[name] = piece
    return finals, offers


@contextmanager
def as_if_large():
    """DuckDB's ODS adopts the parser's files, and models are built in parts."""
    with (
        mock.patch.object(batch_files, "FEWEST_FOR_A_FILE", 40),
        mock.patch.object(writing, "FEWEST_PART_LINES", 300),
    ):
        yield


def play(box, offers):
    for offer in offers:
        assert box.run(*(box.write(name, content) for name, content in offer.items())) == 0


def clean_load(box, finals):
    assert box.run(*(box.write(f"{n}.log", content) for n, content in enumerate(finals))) == 0
    return box.tables()
