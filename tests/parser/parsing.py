"""Runs the parser as Hive does, and returns its rows."""

import io
from functools import cache
from pathlib import Path

from hivetrail_parser.batch import Parser
from hivetrail_parser.stream import NULL, SEPARATOR, transform
from support import FIXED

from hivetrail.project import columns_of
from hivetrail.settings.file import settle
from hivetrail.settings.sources import read_sources
from hivetrail.site.folder import Site

COLUMNS = list(columns_of("load_batch"))
JOB = {"columns": COLUMNS, "split_files": {}}


@cache
def _sources():
    return read_sources(Path("/no such file"))


def options(**settings):
    return settle(Site(Path("site")), FIXED | settings).parser_options(_sources())


def hive_input(data, name="/logs/access.log"):
    rows, offset = [], 0
    for line in data.removesuffix(b"\n").split(b"\n"):
        rows.append(b"%s\t%d\t%s\n" % (name.encode(), offset, line))
        offset += len(line) + 1
    return rows


def decode_rows(output):
    rows = []
    for line in output.decode().split("\n")[:-1]:
        values = [None if value == NULL else value for value in line.split(SEPARATOR)]
        row = dict(zip(COLUMNS, values, strict=True))
        for name in ("line_number", "status", "bytes", "response_ms", "epoch_ms"):
            row[name] = row[name] and int(row[name])
        rows.append(row)
    return sorted(rows, key=lambda row: row["line_number"])


def parse(data, parser=None, **settings):
    data = "".join(data) if isinstance(data, list) else data
    source = b"".join(hive_input(data.encode() if isinstance(data, str) else data))
    sink = io.BytesIO()
    transform(parser or Parser(options(**settings)), JOB, io.BytesIO(source), sink)
    return decode_rows(sink.getvalue())


def check(line, expected, **settings):
    row = parse(line, **settings)[-1]
    assert {name: row[name] for name in expected} == expected, row["reason"]
    assert row["outcome"] == ("rejected" if "reason" in expected else "request")
