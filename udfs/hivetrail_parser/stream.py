"""Hive's TRANSFORM protocol: raw lines on standard input, rows on standard output."""

from collections.abc import Iterator
from itertools import groupby, repeat
from operator import itemgetter
from typing import Any, BinaryIO

from .batch import Batch, Parser
from .files import RawFile, Rows

BLOCK_BYTES = 4 << 20
# No value holds a control character other than tab, so nothing needs escaping.
SEPARATOR, NULL = "\x01", "\x02"


def transform(parser: Parser, job: dict[str, Any], source: BinaryIO, sink: BinaryIO) -> None:
    """Reads `file TAB offset TAB line`, and writes the job's `columns`.

    The job's `split_files` has the headers of each file that may be split.
    """
    files = job["split_files"]
    current = None
    while block := source.readlines(BLOCK_BYTES):
        rows = (row.removesuffix(b"\n").split(b"\t", 2) for row in block)
        for path, same_file in groupby(rows, key=itemgetter(0)):
            name = path.decode()
            if current is None or current.name != name:
                current = RawFile(parser, name)
            _, offsets, lines = zip(*same_file, strict=True)
            if name in files:
                batches = current.parse_split(list(lines), list(map(int, offsets)), files[name])
            else:
                batches = iter([current.parse(b"\n".join(lines))])
            for batch in batches:
                sink.write(render(current, batch, job["columns"]))
    sink.flush()


def render(file: RawFile, batch: Batch, columns: list[str]) -> bytes:
    lines = [line for rows in file.rows(batch) for line in _lines(rows, columns)]
    return ("\n".join(lines) + "\n").encode() if lines else b""


def _lines(rows: Rows, columns: list[str]) -> Iterator[str]:
    """Columns that stand together and vary together are joined once for each distinct value."""
    owners = {name: n for n, group in enumerate(rows.groups) for name in group.names}
    fields: list[Iterator[str]] = []
    for owner, names in groupby(columns, key=(owners | {"line_number": -1}).get):
        if owner is None:
            fields.append(repeat(SEPARATOR.join(NULL for _ in names)))
        elif owner < 0:
            fields.append(map(str, rows.line_numbers))
        else:
            group = rows.groups[owner]
            places = list(map(group.names.index, names))
            texts = [_join([values[place] for place in places]) for values in group.values]
            fields.append(map(texts.__getitem__, group.codes))
    return map(SEPARATOR.join, zip(*fields))


def _join(values: list[Any]) -> str:
    return SEPARATOR.join([NULL if value is None else str(value) for value in values])
