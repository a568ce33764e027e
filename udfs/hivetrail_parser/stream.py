"""Hive's TRANSFORM protocol: raw lines on standard input, rows on standard output."""

from collections.abc import Iterator
from itertools import groupby, repeat
from operator import itemgetter
from typing import Any, BinaryIO

from . import referrers, targets, visitors
from .batch import Batch, Parser
from .clock import Moment
from .files import RawFile

BLOCK_BYTES = 4 << 20
# No value holds a control character other than tab, so nothing needs escaping.
SEPARATOR, NULL = "\x01", "\x02"

_GROUPS = (
    *(Moment._fields, ("bytes",), ("request_id",), ("response_ms",)),
    *(visitors.COLUMNS, targets.COLUMNS, referrers.COLUMNS, ("is_self_referred",)),
)
REQUEST_COLUMNS = [name for names in _GROUPS for name in names]
# The columns of models/ods/load_batch.yml, in its order.
COLUMNS = ["raw_file", "source_file", "line_number", "outcome", "reason", "raw_line"]
COLUMNS += REQUEST_COLUMNS


def transform(parser: Parser, files: dict[str, Any], source: BinaryIO, sink: BinaryIO) -> None:
    """Reads `file TAB offset TAB line`. `files` has the headers of each file that may be split."""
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
                sink.write(render(current, batch))
    sink.flush()


def render(file: RawFile, batch: Batch) -> bytes:
    """The batch as rows of COLUMNS."""
    origin = _join((file.name, file.source_file))
    empty = SEPARATOR.join(repeat(NULL, len(REQUEST_COLUMNS)))
    rows = [SEPARATOR.join((origin, _join(line), empty)) for line in batch.unread]
    found = {tuple(group.names): group for group in batch.groups}
    fields: list[Iterator[str]] = [
        repeat(origin),
        map(str, batch.line_numbers),
        repeat(_join(("request", None, None))),
    ]
    for names in _GROUPS:
        if group := found.get(names):
            texts = [_join(values[: len(names)]) for values in group.values]
            fields.append(map(texts.__getitem__, group.codes))
        else:
            fields.append(repeat(NULL))
    rows += map(SEPARATOR.join, zip(*fields))
    return ("\n".join(rows) + "\n").encode() if rows else b""


def _join(values: tuple[Any, ...]) -> str:
    return SEPARATOR.join([NULL if value is None else str(value) for value in values])
