"""Works out the site's time zone from the offsets in its log."""

from collections import Counter
from datetime import timedelta

import tzlocal
from hivetrail_parser.chunks import SUFFIX, Preface
from hivetrail_parser.clock import find_zone
from hivetrail_parser.formats import Formats, LineReader
from hivetrail_parser.options import Options
from hivetrail_parser.text import decode

from hivetrail.settings.detect.samples import Sample, commonest


def infer_timezone(samples: list[Sample], options: Options) -> str:
    """This machine's zone if it fits the logged offsets, else the commonest of those."""
    formats = Formats(options)
    times = []
    for sample in samples:
        lines, header = decode(sample.data).split("\n"), None
        if sample.name.endswith(SUFFIX):
            header = Preface.decode(lines.pop(0)).header
        lines = lines[:20] + lines[20 :: len(lines) // 500 + 1]
        records, _, _ = LineReader(formats, header).read(lines, range(1, len(lines) + 1))
        times += [formats.clock.parse(record.time).at for record in records]
    times = [at for at in times if at.tzinfo]
    try:
        name = tzlocal.get_localzone_name() or "UTC"
        zone = find_zone(name)
    except (LookupError, ValueError):
        name, zone = "UTC", find_zone("UTC")
    if all(at.astimezone(zone).utcoffset() == at.utcoffset() for at in times):
        return name.removeprefix("Etc/") if name.endswith("UTC") else name
    minutes = commonest(Counter(at.utcoffset() // timedelta(minutes=1) for at in times))  # type: ignore[operator]
    hours, rest = divmod(abs(minutes), 60)
    return f"{'-' if minutes < 0 else '+'}{hours:02}:{rest:02}" if minutes else "UTC"
