"""The lines from which settings are worked out."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from hivetrail_parser.batch import Parser
from hivetrail_parser.files import RawFile
from hivetrail_parser.options import Options

ENOUGH_LINES = 5000

Row = dict[str, Any]


@dataclass(frozen=True)
class Sample:
    """Whole lines from the start of a raw file."""

    name: str
    data: bytes


def people_requests(samples: list[Sample], options: Options) -> list[Row]:
    """The sample's requests by browsers, in order of time."""
    parser = Parser(options.replace(geoip_database=None))
    rows: list[Row] = []
    for sample in samples:
        groups = RawFile(parser, sample.name).parse(sample.data).groups
        described = [[dict(zip(g.names, values)) for values in g.values] for g in groups]
        for codes in zip(*(group.codes for group in groups), strict=True):
            row: Row = {}
            for values, code in zip(described, codes):
                row |= values[code]
            if row["crawler"] is None and (row["event"] or (row["status"] or 0) < 400):
                rows.append(row)
    return sorted(rows, key=lambda row: row["epoch_ms"])


def commonest(counts: Counter[Any]) -> Any:
    return min(counts, key=lambda value: (-counts[value], value))
