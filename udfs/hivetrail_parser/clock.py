"""Logged times to instants, and instants to the site's own days and times."""

import io
import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache, partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from .memo import Memo
from .package_data import package_data
from .record import Unreadable

# Servers write English month names whatever the locale, so strptime's %b would be wrong.
_MONTH_NAMES = "jan feb mar apr may jun jul aug sep oct nov dec"
MONTHS = {name: number for number, name in enumerate(_MONTH_NAMES.split(), 1)}
_CLOCK = (
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?"
    r"(?: ?(?P<half>[AP]M))? ?(?P<offset>Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?(?: UTC)?"
)
_LAYOUTS = [
    re.compile(layout, re.ASCII | re.IGNORECASE)
    for layout in (
        rf"(?P<day>\d\d?)[/ -](?P<month>[a-z]{{3}})[/ -](?P<year>\d{{4}})(?:[: ]{_CLOCK})?",
        rf"(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:[T ]{_CLOCK})?",
        rf"(?P<year>\d{{4}})(?P<month>\d\d)(?P<day>\d\d)(?:[T ]{_CLOCK})?",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)T?(?P<hour>\d\d)(?P<minute>\d\d)"
        r"(?P<second>\d\d)(?P<offset>Z)?",
        rf"(?P<month>[a-z]{{3}}) (?P<day>\d\d?),? (?P<year>\d{{4}})(?:,? {_CLOCK})?",
        rf"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{{4}})(?: {_CLOCK})?",
    )
]
_SLASHED = r"(?P<{}>\d\d?)[/-](?P<{}>\d\d?)[/-](?P<year>(?:\d\d){{1,2}})(?:,? {})?"
_BY_DATE_ORDER = {
    None: _LAYOUTS,
    "dmy": [*_LAYOUTS, re.compile(_SLASHED.format("day", "month", _CLOCK), re.ASCII | re.I)],
    "mdy": [*_LAYOUTS, re.compile(_SLASHED.format("month", "day", _CLOCK), re.ASCII | re.I)],
}
_EPOCH = re.compile(r"(\d{10})(?:\.(\d+)|(\d{3})\.\d+|(\d{3}|\d{6}|\d{9}))?", re.ASCII)
_EXPONENT = re.compile(r"(\d)\.?(\d*)e\+(?:09|12)", re.ASCII)
_DAY_OR_MONTH_FIRST = re.compile(r"\d\d?[/-]\d\d?[/-]\d{2,4}\b")
_SECONDS = re.compile(r"(?<=\d:\d\d):([0-5]\d)(?:[.,](\d+))?(?![\d:])", re.ASCII)
_WHOLE_SECONDS = {f":{second:02} ": second * 1000 for second in range(60)}
_FIXED_OFFSET = re.compile(r"(?:UTC|GMT)?([+-])(\d\d?)(?::?([0-5]\d))?")


class Logged(NamedTuple):
    at: datetime  # without tzinfo if the log gives no offset
    has_time: bool


class Moment(NamedTuple):
    dt: str
    requested_at: str
    epoch_ms: int
    has_time: bool


@cache
def find_zone(name: str) -> tzinfo:
    """An IANA name or a fixed offset. Raises ValueError for anything else."""
    if fixed := _FIXED_OFFSET.fullmatch(name):
        offset = timedelta(hours=int(fixed[2]), minutes=int(fixed[3] or 0))
        return timezone(-offset if fixed[1] == "-" else offset)
    # The rules come from the tzdata package, so that every worker has the same ones.
    if name not in package_data("tzdata", "zones").decode().split():
        raise ValueError(f"{name!r} is neither a zone such as Asia/Shanghai nor an offset")
    return ZoneInfo.from_file(io.BytesIO(package_data("tzdata", f"zoneinfo/{name}")), name)


def parse_time(text: str, date_order: str | None) -> Logged:
    if number := _EXPONENT.fullmatch(text):
        text = (number[1] + number[2]).ljust(13, "0")[:13]
    if epoch := _EPOCH.fullmatch(text):
        at = datetime.fromtimestamp(int(epoch[1]), timezone.utc)
        return Logged(
            at.replace(microsecond=_millis(epoch[2] or epoch[3] or epoch[4]) * 1000), True
        )
    for layout in _BY_DATE_ORDER[date_order]:
        if match := layout.fullmatch(text):
            try:
                return Logged(_datetime(match.groupdict()), match["hour"] is not None)
            except ValueError:
                break
    is_ambiguous = date_order is None and _DAY_OR_MONTH_FIRST.match(text)
    raise Unreadable("ambiguous_date" if is_ambiguous else "bad_time")


def _millis(fraction: str | None) -> int:
    return int(fraction[:3].ljust(3, "0")) if fraction else 0


def _datetime(parts: dict[str, str]) -> datetime:
    year, hour = int(parts["year"]), int(parts["hour"] or 0)
    year += 2000 if len(parts["year"]) == 2 else 0
    if not 1970 <= year <= 2999:
        raise ValueError(year)
    if half := parts.get("half"):
        hour = hour % 12 + (12 if half.upper() == "PM" else 0)
    zone = None
    if offset := parts["offset"]:
        zone = find_zone(offset) if offset[0] in "+-" else timezone.utc
    month = MONTHS.get(parts["month"].lower()) or int(parts["month"])
    second = int(parts["second"] or 0)
    return datetime(
        year,
        month,
        int(parts["day"]),
        hour,
        int(parts["minute"] or 0),
        59 if second == 60 else second,  # a leap second
        _millis(parts.get("fraction")) * 1000,
        zone,
    )


class Clock:
    def __init__(self, zone: str, date_order: str | None) -> None:
        self._zone = find_zone(zone)
        self.parse = partial(parse_time, date_order=date_order)
        self._minutes = Memo(self._locate)

    def read(self, text: str) -> tuple[str, str, int, bool]:
        """The fields of a Moment. The zone arithmetic is done once for each minute."""
        # Most logs write 12/Mar/2025:10:00:00 +0000.
        if text[11:12] == ":" and (millis := _WHOLE_SECONDS.get(text[17:21])) is not None:
            dt, at, epoch_ms, _ = self._minutes[text[:17] + text[20:]]
            return dt, at[:17] + text[18:20], epoch_ms + millis, True
        seconds = _SECONDS.search(text)
        if seconds is None:
            return self._locate(text)
        dt, at, epoch_ms, _ = self._minutes[text[: seconds.start()] + text[seconds.end() :]]
        second, fraction = seconds.groups()
        return dt, at[:17] + second, epoch_ms + int(second) * 1000 + _millis(fraction), True

    def _locate(self, text: str) -> Moment:
        at, has_time = self.parse(text)
        local = at.astimezone(self._zone) if at.tzinfo else at.replace(tzinfo=self._zone)
        shown = local.isoformat(" ")[:19]
        return Moment(shown[:10], shown, round(local.timestamp() * 1000), has_time)
