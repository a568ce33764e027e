"""DuckDB's quick way of parsing gives the rows that the TRANSFORM script gives."""

import gc
import json
import sys
import tempfile
from functools import cache
from pathlib import Path
from unittest import mock

import pyarrow as pa
import pytest
from hivetrail_parser.batch import Parser
from hivetrail_parser.files import RawFile
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet
from support import GOOGLEBOT, OWN, ROOT, hit, later

from hivetrail.engines.duckdb import batch_files, ordinary_lines
from hivetrail.engines.duckdb.columns import ArrowNumbering
from hivetrail.engines.duckdb.ordinary_lines import Block
from hivetrail.project import columns_of

sys.path.append(str(ROOT / "tests/parser"))
import test_formats
import test_vendors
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
GET = '[30/Mar/2025:00:59:58 +0000] "GET /a?x=1 HTTP/1.1" 200 512'
LAID_OUT = {
    "more fields": (
        [
            f'example.com:443 2001:db8::1 - ann {GET} "-" "Some Agent" "203.0.113.9" rt=0.042',
            f'192.0.2.1 - - {GET} "{OWN}/" "-" 7 "router" "http://10.0.0.2" 42ms\r',
            f'192.0.2.1 - - {GET} "-" "Some Agent" "prefetch" host=example.com request_id=a1',
        ],
        "auto",
    ),
    "common": ([f"192.0.2.1 - - {GET}", f"host.example - ann {GET}"], "auto"),
    "nginx": (
        [
            '2025-03-30T00:59:58+00:00 192.0.2.1 GET "/a" 200 0.012 "id=1; b=2" | example.com',
            '2025-03-30T01:00:00+00:00 192.0.2.2 POST "/b" 302 - "-" | -',
        ],
        '$time_iso8601 $remote_addr $request_method "$request_uri" $status $request_time'
        ' "$http_cookie" | $host',
    ),
    "apache": ([f"192.0.2.1 {GET} 4200", f"2001:db8::1 {GET} 1"], '%h %t "%r" %>s %b %D'),
    "json": (
        [
            '{"ts":1743296398.25,"ip":"192.0.2.1","url":"/a","status":200,"ok":true,"ua":"Agent"}',
            '{"time": "2025-03-30 00:59:58", "remote_addr": "-", "ip": "192.0.2.1", "uri": "/b"}',
            '{"ClientIP":"192.0.2.1","ClientRequestURI":"/a","ClientRequestSource":"eyeball",'
            '"EdgeStartTimestamp":1743296398000000000,"RayID":"a1","EdgeResponseBytes":5}',
        ],
        "auto",
    ),
}
PIECES = [
    *(bytes([byte]) for byte in b'"\\ ,:.\t\r\n\0\xff-[09a]{}|'),
    b" : ",
    b"31/Feb",
    b"9" * 30,
    "٣".encode(),
]


@cache
def parser(log_format="auto"):
    chosen = {
        "timezone": "Europe/London",
        "exclude_ips": ["198.51.100.0/24"],
        "visitor": "cookie:id",
    }
    return Parser(options(log_format=log_format, **chosen))


@pytest.fixture(autouse=True, scope="module")
def layouts_for_any_block():
    with mock.patch.object(ordinary_lines, "FEWEST_FOR_A_LAYOUT", 1):
        yield


def left_over(parser, data):
    block = Block(parser, data, 1)
    list(block.ordinary_rows())
    return block.other_lines()


def assert_same_rows(data, parser):
    rows = [row for rows in quickly(data, parser).values() for row in rows]
    assert as_text(rows) == as_text(parse(data + b"\n", parser))


def quickly(data, parser):
    with tempfile.TemporaryDirectory() as folder:
        file, files = RawFile(parser, "/logs/access.log"), {}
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
def damaged_lines(draw, lines=ORDINARY):
    line = draw(st.sampled_from(lines)).encode()[:-1]
    for _ in range(draw(st.integers(0, 2))):
        at, piece = draw(st.integers(0, len(line))), draw(st.sampled_from(PIECES))
        line = line[:at] + piece + line[at + draw(st.sampled_from([0, len(piece)])) :]
    return line


@settings(max_examples=300)
@given(st.lists(damaged_lines(), min_size=1, max_size=12))
def test_the_rows_are_the_parsers(lines):
    assert_same_rows(b"\n".join(lines), parser())


def test_only_the_odd_lines_are_left_to_the_parser():
    odd = ["junk\n", ORDINARY[0].replace("30/Mar", "31/Feb")]
    block = "".join([*ORDINARY, *odd, ORDINARY[0]]).encode()[:-1]
    assert left_over(parser(), block) == ([line[:-1] for line in odd], [7, 8])


@pytest.mark.parametrize("name", LAID_OUT)
def test_other_formats_are_cut_up_too(name):
    lines, setting = LAID_OUT[name]
    assert left_over(parser(setting), "\n".join([*lines, "junk"]).encode())[0] == ["junk"]


@pytest.mark.parametrize("name", LAID_OUT)
@settings(max_examples=60)
@given(st.data())
def test_their_rows_are_the_parsers(name, choices):
    lines, setting = LAID_OUT[name]
    chosen = choices.draw(st.lists(damaged_lines([f"{line}\n" for line in lines]), max_size=12))
    assert_same_rows(b"\n".join([*chosen, *map(str.encode, lines)]), parser(setting))


def test_so_are_those_of_every_sample():
    for sample, _ in [*test_formats.SAMPLES.values(), *test_vendors.KNOWN]:
        assert_same_rows(sample.rstrip("\n").encode(), parser())
    for setting, line in test_formats.DECLARED.items():
        assert_same_rows(line.encode(), parser(setting))


def test_a_day_with_many_lines_gets_a_file_with_nothing_of_other_days(monkeypatch):
    monkeypatch.setattr(batch_files, "FEWEST_FOR_A_FILE", 2)
    lines = [hit("192.0.2.1", f"2025-03-0{day} 10:00:00", f"/{day}") for day in (1, 2, 1, 3, 3)]
    files = quickly("".join(lines).encode()[:-1], parser())
    assert {name: [row["line_number"] for row in rows] for name, rows in files.items()} == {
        "dt=2025-03-01/0-0.parquet": [1, 3],
        "dt=2025-03-03/0-1.parquet": [4, 5],
        "0-2.parquet": [2],
    }


def test_many_columns_of_distinct_values_are_numbered():
    column = pa.array(map(str, range(70_000)))
    rows, codes = ArrowNumbering().distinct_rows(column, None, column, column, column, column)
    assert rows[codes[69_999].as_py()] == ("69999", None, *["69999"] * 4)


def test_a_json_line_of_very_many_keys_is_left_to_the_parser():
    line = json.dumps({"time": AT, "url": "/a"} | {f"k{n}": "" for n in range(15_000)})
    assert left_over(parser(), line.encode()) == ([line], [1])


def test_a_block_leaves_no_cycle():
    """Workers run without the garbage collector."""
    block = "\n".join(LAID_OUT["more fields"][0]).encode()
    left_over(parser(), block)
    gc.collect()
    left_over(parser(), block)
    assert gc.collect() == 0


def test_beacons_and_dimensions_give_the_same_rows():
    dimensions = {"a": {"parameter": "a"}, "b": {"cookie": "b"}, "c": {"field": "c"}}
    urls = ["/?a=1", "/_ht?e=view&u=/x&r=https://bing.com/&a=2", "/_ht?e=tip&u=/x", "/"]
    lines = [
        *(
            hit("192.0.2.1", AT, url, referrer=OWN, more=more)[:-1]
            for url in urls
            for more in ("", " c=3")
        ),
        *(json.dumps({"time": AT, "url": url, "cookie": f"b={url[:2]}", "c": "4"}) for url in urls),
    ]
    data, both = "\n".join(lines).encode(), Parser(options(dimensions=dimensions))
    assert left_over(both, data)[0] == []
    assert_same_rows(data, both)
