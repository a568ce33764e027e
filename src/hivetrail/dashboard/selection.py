"""The days and visits that a report is about."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta

from hivetrail.dashboard.definitions import newest_real_day
from hivetrail.dashboard.filters import Filter
from hivetrail.errors import ChoiceError

DEFAULT_DAYS = 30


@dataclass(frozen=True)
class Choice:
    """What the user asked for."""

    first: date | None = None
    last: date | None = None
    segment: str | None = None
    where: str | None = None
    language: str | None = None
    filters: list[Filter] = field(default_factory=list)
    compare: str = "previous"  # or year, none, or range with the two days below
    compared_first: date | None = None
    compared_last: date | None = None
    attribution_model: str | None = None


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    until: datetime | None = None  # where it is cut short, because the log is
    only: tuple[date, ...] | None = None  # the days that count, if not all of them do

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def each_day(self) -> Iterator[date]:
        return (self.first + timedelta(n) for n in range(self.days))

    def cut_at(self, moment: datetime | None) -> "Period":
        """A log that reaches the last hour is taken to have all of it."""
        is_early = moment and moment < datetime.combine(self.last, time(23))
        return replace(self, until=moment) if is_early else self

    @property
    def grain(self) -> str:
        limits = {"hour": 3, "day": 92, "week": 550}
        return next((grain for grain, most in limits.items() if self.days <= most), "month")


def choose_period(choice: Choice, views: dict[date, int], today: date) -> Period:
    """`views` has the page views of each day with lines."""
    if any(
        day and not 1970 <= day.year <= 2999
        for day in (choice.first, choice.last, choice.compared_first, choice.compared_last)
    ):
        raise ChoiceError("Days must lie between the years 1970 and 2999.")
    last = choice.last or max(newest_real_day(views, today), choice.first or date.min)
    start = last - timedelta(DEFAULT_DAYS - 1)
    first = choice.first or min((day for day in views if start <= day <= last), default=start)
    if first > last:
        raise ChoiceError(f"The first day, {first}, is after the last, {last}; swap them.")
    return Period(first, last)


def earlier_period(choice: Choice, period: Period) -> Period | None:
    """The period that was asked for as the comparison, whether or not the log has it."""
    if choice.compare == "none":
        return None
    if choice.compare == "range" and choice.compared_first:
        last = choice.compared_last or choice.compared_first + timedelta(period.days - 1)
        return Period(min(choice.compared_first, last), max(choice.compared_first, last))
    # 52 weeks keep the weekdays in step.
    back = timedelta(364 if choice.compare == "year" else period.days)
    return Period(period.first - back, period.last - back)


def presets(days: dict[date, int]) -> dict[str, Period]:
    """They end with the logs, and not with today."""
    last = newest_real_day(days, date.today())
    month_end = last.replace(day=1) - timedelta(1)
    return {
        **{f"days_{n}": Period(last - timedelta(n - 1), last) for n in (1, 7, 30, 90, 365)},
        "this_month": Period(last.replace(day=1), last),
        "last_month": Period(month_end.replace(day=1), month_end),
        "all_days": Period(min(days, default=last), last),
    }
