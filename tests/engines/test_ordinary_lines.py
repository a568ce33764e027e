"""DuckDB's quick way of parsing gives the rows that the TRANSFORM script gives."""

import sys
import tempfile
from functools import cache
from pathlib import Path

from hivetrail_parser.batch import Parser
from hivetrail_parser.files import RawFile
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet
from support import GOOGLEBOT, OWN, ROOT, hit, later

from hivetrail.engines.duckdb import batch_files
from hivetrail.engines.duckdb.ordinary_lines import split_block
from hivetrail.project import columns_of

sys.path.append(str(ROOT / "tests/parser"))
from parsing import options, parse

AT = "2025-03-30 00:59:58"
ORDINARY = [
    hit("192.0.2.1", AT, "/a?x=1&utm_source=News", referrer=f"{OWN}/a?y=2"),
    hit("192.0.2.1", later(AT, 3), "/a", referrer=f"{OWN}/a", size="-").replace("\n", "\r\n"),
    hit("198.51.100.7", AT, "POST /茶", 302, offset="-0330"),
    hit("10.0.0.1", AT, "/b.png", more=' "203.0.113.9, 10.0.0.2"'),
    hit("10.0.0.1", AT, "/c", 404, agent=GOOGLEBOT, more=' "-"'),
    hit("2001:db8:0:1:2:3:4:5", AT, "/d", agent="-", referrer="https://www.google.com/?q=tea"),
]
PIECES = [
    *(bytes([byte]) for byte in b'"\\ ,:.\t\r\n\0\xff-[09a'),
    b"31/Feb",
    b"9" * 30,
    "٣".encode(),
]


@cache
def parser():
    return Parser(options(timezone="Europe/London", exclude_ips=["198.51.100.0/24"]))


def quickly(data):
    with tempfile.TemporaryDirectory() as folder:
        file, files = RawFile(parser(), "/logs/access.log"), {}
        batch_files.BatchFiles(columns_of("load_batch")).write(file, [data], Path(folder, "0"))
        for path in Path(folder).rglob("*.parquet"):
            files[str(path.relative_to(folder))] = parquet.ParquetFile(path).read().to_pylist()
    return files


def as_text(rows):
    rows = sorted(rows, key=lambda row: row["line_number"])
    return [
        {name: value if value is None else str(value) for name, value in r.items()} for r in rows
    ]


@st.composite
def damaged_lines(draw):
    line = draw(st.sampled_from(ORDINARY)).encode()[:-1]
    for _ in range(draw(st.integers(0, 2))):
        at, piece = draw(st.integers(0, len(line))), draw(st.sampled_from(PIECES))
        line = line[:at] + piece + line[at + draw(st.sampled_from([0, len(piece)])) :]
    return line


@settings(max_examples=300)
@given(st.lists(damaged_lines(), min_size=1, max_size=12))
def test_the_rows_are_the_parsers(lines):
    data = b"\n".join(lines)
    rows = [row for rows in quickly(data).values() for row in rows]
    assert as_text(rows) == as_text(parse(data + b"\n", parser()))


def test_only_the_odd_lines_are_left_to_the_parser():
    odd = ["junk\n", ORDINARY[0].replace("30/Mar", "31/Feb")]
    block = "".join([*ORDINARY, *odd, ORDINARY[0]]).encode()[:-1]
    assert split_block(parser(), block, 1)[1:] == ([line[:-1] for line in odd], [7, 8])


def test_a_day_with_many_lines_gets_a_file_with_nothing_of_other_days(monkeypatch):
    monkeypatch.setattr(batch_files, "FEWEST_FOR_A_FILE", 2)
    lines = [hit("192.0.2.1", f"2025-03-0{day} 10:00:00", f"/{day}") for day in (1, 2, 1, 3, 3)]
    files = quickly("".join(lines).encode()[:-1])
    assert {name: [row["line_number"] for row in rows] for name, rows in files.items()} == {
        "dt=2025-03-01/0-0.parquet": [1, 3],
        "dt=2025-03-03/0-1.parquet": [4, 5],
        "0-2.parquet": [2],
    }
