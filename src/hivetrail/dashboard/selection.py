"""The days and visits that a report is about."""

from dataclasses import dataclass
from datetime import date, timedelta

from hivetrail.build.contents import last_real_day
from hivetrail.errors import HivetrailError

DEFAULT_DAYS = 30


@dataclass(frozen=True)
class Choice:
    """What the user asked for."""

    first: date | None = None
    last: date | None = None
    segment: str | None = None
    where: str | None = None
    language: str | None = None


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def previous(self) -> "Period":
        return Period(self.first - timedelta(self.days), self.first - timedelta(1))

    @property
    def grain(self) -> str:
        limits = {"hour": 3, "day": 92, "week": 550}
        return next((grain for grain, most in limits.items() if self.days <= most), "month")


def choose_period(choice: Choice, views: dict[date, int], today: date) -> Period:
    """`views` has the page views of each day with lines."""
    if any(day and not 1970 <= day.year <= 2999 for day in (choice.first, choice.last)):
        raise HivetrailError("--from and --to must lie between the years 1970 and 2999.")
    last = choice.last or max(last_real_day(views, today), choice.first or date.min)
    start = last - timedelta(DEFAULT_DAYS - 1)
    first = choice.first or min((day for day in views if start <= day <= last), default=start)
    if first > last:
        raise HivetrailError(f"--from {first} is after --to {last}; swap them.")
    return Period(first, last)
