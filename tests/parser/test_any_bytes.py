"""Any bytes give exactly one outcome for each line, in time that grows with their length."""

import time
from functools import cache

import pytest
from hivetrail_parser.batch import Parser
from hivetrail_parser.formats import Formats, LineReader
from hypothesis import given, settings
from hypothesis import strategies as st
from parsing import options, parse
from test_formats import DECLARED, SAMPLES

GOOD = [text.encode() for text in (*(sample for sample, _ in SAMPLES.values()), *DECLARED.values())]
PIECES = [
    b'"',
    b"\\",
    b" ",
    b",",
    b"\t",
    b"\r",
    b"\n",
    b"\0",
    b"\xff",
    b"%",
    b"-",
    b"[",
    b"{",
    b"9" * 30,
    b"\\ud800",
    "٣²".encode(),
]


@cache
def parser():
    return Parser(
        options(log_format=list(DECLARED), visitor="cookie:id", exclude_pages=["*a*a*a*a*b"])
    )


@st.composite
def damaged_lines(draw):
    line = draw(st.sampled_from(GOOD))
    for _ in range(draw(st.integers(0, 3))):
        at, lost = draw(st.integers(0, len(line))), draw(st.integers(0, 4))
        line = line[:at] + draw(st.sampled_from(PIECES) | st.binary(max_size=3)) + line[at + lost :]
    return line


@settings(max_examples=600)
@given(st.lists(damaged_lines() | st.binary(max_size=60), min_size=1, max_size=8))
def test_one_outcome_for_each_line(lines):
    data = b"\n".join(lines) + b"\n"
    rows = parse(data, parser())
    assert [row["line_number"] for row in rows] == list(range(1, data.count(b"\n") + 1))
    for row in rows:
        assert bool(row["dt"]) == (row["outcome"] == "request")
        assert bool(row["reason"]) == (row["outcome"] == "rejected")
        assert not {"\r", "\x1b", "\0"} & set("".join(map(str, row.values())))


@settings(max_examples=400)
@given(st.lists(damaged_lines(), min_size=1, max_size=6), st.sampled_from([None, *DECLARED]))
def test_reading_all_at_once_gives_what_reading_each_line_gives(lines, declared):
    formats = formats_with(declared)
    texts = b"\n".join(lines).decode(errors="replace").split("\n")
    numbers = range(1, len(texts) + 1)
    at_once = LineReader(formats, None).read_fast(texts, numbers, checks_times=True)
    assert rows_of(*at_once) == rows_of(*LineReader(formats, None).read(texts, numbers))


def rows_of(records, numbers, unread):
    groups = parser()._columns(records, numbers, unread).groups
    columns = [[group.values[code] for code in group.codes] for group in groups]
    return list(numbers), columns, unread


@cache
def formats_with(declared):
    return Formats(options(log_format=[declared or "auto"]))


TRAPS = [
    b'"',
    b"\\",
    b" ",
    b"a",
    b"1",
    b"[1",
    b'" ',
    b'" "',
    b", ",
    b"a.",
    b"%",
    b"%C3",
    b"{",
    b"/",
    b'" 200 1 ',
    b"] ",
    b"a@",
]


def seconds(start, trap, length):
    line = start + trap * (length // len(trap))
    begun = time.process_time()
    parse([line.decode(), "\n", line.decode(), '" 200 1 "-" "-"\n', line.decode(), '"'], parser())
    return time.process_time() - begun


@pytest.mark.parametrize("trap", TRAPS)
def test_time_is_linear_on_lines_built_to_backtrack(trap):
    parser()
    for line in GOOD:
        quotes = [at + 1 for at in range(len(line)) if line[at : at + 2] in (b' "', b"T ")]
        for cut in {0, len(line) // 2, len(line), *quotes[:4]}:
            # Sixteen times the length would be 256 times the time, were it quadratic.
            assert seconds(line[:cut], trap, 16_000) < 48 * seconds(line[:cut], trap, 1000) + 0.1, (
                line[:cut]
            )
